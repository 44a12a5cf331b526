-- Finds the image of an export, which has often been moved or renamed since.
local check = require("ssfx.check")
local core = require("ssfx.core")
local files = require("ssfx.files")
local problem = require("ssfx.load.problem")

local exportimage = {}

local OPTIONAL_STRING = check.optional(check.string)

---The paths to try, in order: as named, by its base name, and by the JSON's own name.
---@param file string the JSON
---@param name? string what it calls its image
---@return string[]
function exportimage.candidates(file, name)
  local folder, own = files.folder(file), files.stem(file):gsub("%.png$", "") .. ".png"
  if not name or name == "" then return { folder .. own } end
  -- Web games add a query, to get past the browser's cache.
  name = name:gsub("\\", "/"):gsub("%.png%?.*", ".png")
  local isAbsolute = name:find("^/") or name:find("^%a:/")
  return { isAbsolute and name or folder .. name, folder .. files.baseName(name), folder .. own }
end

---A scaled export may give a size with a fraction.
---@param image ssfx.load.Image
---@param size any
---@return string? message
local function sizeMismatch(image, size)
  if type(size) ~= "table" then return nil end
  local w, h = tonumber(size.w) or 0, tonumber(size.h) or 0
  if not (w > 0 and h > 0) or (math.abs(w - image.w) < 1 and math.abs(h - image.h) < 1) then return nil end
  return ("size: the JSON is for an image of %sx%s, but %s is %dx%d: export both again"):format(
    check.describe(w), check.describe(h), files.baseName(image.path), image.w, image.h)
end

---@param request ssfx.load.Request
---@param paths string[]
---@param size any
---@return ssfx.load.Image
local function firstThatFits(request, paths, size)
  local mismatch
  for _, path in ipairs(paths) do
    local image = request:tryImage(path)
    if not image.failure and not sizeMismatch(image, size) then return image end
    if image.failure and image.exists and not mismatch then problem.throw(image.failure, image.path) end
    mismatch = mismatch or (not image.failure and sizeMismatch(image, size) or nil)
  end
  if mismatch then problem.throw(mismatch) end
  local image = request:tryImage(paths[math.min(#paths, 2)])
  return problem.throw(image.failure .. "; put the image beside the JSON, or give its path as `image`", image.path)
end

---@param request ssfx.load.Request
---@param file string
---@param holder table the object that has `image` and `size`
---@param given? string the entry's `image`
---@param isOneOfMany? boolean the JSON has other pages, so its own name says nothing of this one
---@return ssfx.load.Image
function exportimage.find(request, file, holder, given, isOneOfMany)
  local name = not given and problem.field(holder, "image", OPTIONAL_STRING, "meta") or nil
  local digits = name and name:match("^data:[^,]*;base64,()")
  if given or digits then
    local image = given and request:image(given) or request:addImage(file, core.internal.decodeBase64(name:sub(digits)))
    local failure = image.failure and "meta.image: " .. image.failure or sizeMismatch(image, holder.size)
    return failure and problem.throw(failure) or image
  end
  local paths = exportimage.candidates(file, name)
  if isOneOfMany then paths[3] = nil end
  -- An archive cannot follow "..".
  if request.read and name and name:find("%.[/\\]") then paths[1] = files.normalize(paths[1]) end
  return firstThatFits(request, paths, holder.size)
end

return exportimage
