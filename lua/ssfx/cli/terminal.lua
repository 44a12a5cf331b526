-- What the command prints. Text may come from anyone's files, so none of it goes out unfiltered.
local terminal = {}

-- Well-formed UTF-8, by the range of the first two bytes.
local SEQUENCES = {
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

---Replaces each byte that is not part of a character with "?".
---@param text string
---@return string
function terminal.validUtf8(text)
  return (text:gsub("[\128-\255][\128-\191]*", function(run)
    for _, sequence in ipairs(SEQUENCES) do
      local character = run:match(sequence)
      if character then return character .. ("?"):rep(#run - #character) end
    end
    return ("?"):rep(#run)
  end))
end

---@param text string
---@return string line with no control character, ASCII or C1
local function harmless(text)
  return (terminal.validUtf8(text):gsub("%c", "?"):gsub("\194[\128-\159]", "?"))
end

---Stops the command with a message, unless `value` is true.
---@generic T
---@param value T?
---@param message? string
---@return T
function terminal.must(value, message)
  return value or error(message, 0)
end

---Writes to stdout as it is, for text that the command itself has made.
---@param text string
function terminal.write(text)
  local ok, failure = io.stdout:write(text)
  if ok then ok, failure = io.stdout:flush() end
  terminal.must(ok, "stdout cannot be written: " .. tostring(failure))
end

---@param line string
function terminal.print(line)
  terminal.write(harmless(line) .. "\n")
end

---@param message string
function terminal.complain(message)
  io.stderr:write("ssfx: ", harmless(message), "\n")
end

---@param count integer
---@param noun string
---@return string
function terminal.count(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

return terminal
