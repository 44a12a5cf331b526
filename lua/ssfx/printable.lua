-- Text from anyone's files, made unable to steer a terminal.
local printable = {}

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
function printable.validUtf8(text)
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
function printable.line(text)
  return (printable.validUtf8(text):gsub("%c", "?"):gsub("\194[\128-\159]", "?"))
end

return printable
