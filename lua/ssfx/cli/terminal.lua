-- What the command prints. Text may come from anyone's files, so none of it goes out unfiltered.
local printable = require("ssfx.printable")

local terminal = {}

---Stops the command with a message, unless `value` is true.
---@generic T
---@param value T?
---@param message? string
---@return T
function terminal.must(value, message)
  return value or error(message, 0)
end

---Stops the command before it replaces a file that is not its to replace.
---@param path string
---@param reason string
function terminal.refuse(path, reason)
  error(("%s: will not be replaced, as %s; nothing is written. Choose another output"):format(path, reason), 0)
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
  terminal.write(printable.line(line) .. "\n")
end

---@param message string
function terminal.complain(message)
  io.stderr:write("ssfx: ", printable.line(message), "\n")
end

---@param count integer
---@param noun string
---@return string
function terminal.count(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

return terminal
