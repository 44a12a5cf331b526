-- The files that this run has read, so that it writes over none of them.
local files = require("ssfx.files")
local limits = require("ssfx.core").limits
local terminal = require("ssfx.cli.terminal")

local inputs = {}

---@type table<string, string> a path for each identity
local byIdentity = {}
---@type table<string, boolean>
local troubled = {}

---For init's `read` option.
---@param path string
---@return string? bytes
---@return string? message
---@return boolean? exists
function inputs.read(path)
  local found = files.info(path)
  if found then byIdentity[found.identity] = path end
  local bytes, failure, exists = files.read(path, limits.pngBytes)
  return bytes, failure and (failure:gsub("^cannot be read: ", "")), exists
end

---Art with a problem may not have got as far as reading its images, which are inputs all the same.
---@param problems ssfx.Problem[]
function inputs.noteProblems(problems)
  for _, problem in ipairs(problems) do
    if problem.file:lower():find("%.json$") then troubled[problem.file] = true end
  end
end

---@param image string
---@return string? file of art with a problem, which names the image or shares its name
local function troubledOwner(image)
  local stem = files.stem(image)
  for file in pairs(troubled) do
    local text = files.read(file, limits.jsonBytes) or ""
    local isNamed = text:find(files.baseName(image) .. '"', 1, true) or text:find('"' .. stem .. '"', 1, true)
    if isNamed or files.stem(file) == stem then return file end
  end
end

---@param path string
---@return string? input the name by which this file was read
function inputs.find(path)
  local found = files.info(path)
  return found and byIdentity[found.identity] or nil
end

---Stops the command if writing `path` would replace an input or a folder.
---@param path string
function inputs.protect(path)
  local found, input = files.info(path), inputs.find(path)
  if not found then return end
  terminal.must(found.kind ~= "folder", path .. ": cannot be written: it is a folder")
  local owner = not input and troubledOwner(path)
  if owner then terminal.refuse(path, "it may be the image of " .. owner) end
  if input then terminal.refuse(path, input == path and "it is an input" or "it is the input " .. input) end
end

return inputs
