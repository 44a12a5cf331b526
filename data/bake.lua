-- Bakes the bundled art pack. From the repository root: lua5.4 data/bake.lua [outDir [id...]]
-- With ids, it paints only those sheets.
local lfs = require("lfs")
local ssfx = require("ssfx")
local manifest = require("data.baker.manifest")
local sheet = require("data.baker.sheet")

local DEFAULT_DIR = "data/vfx/atlas"
local CATEGORIES = { "muzzle", "body", "impact", "persistent" }

---@param path string
local function makeDirectories(path)
  for separator in (path .. "/"):gmatch("[^/]()/") do
    local directory = path:sub(1, separator - 1)
    if lfs.attributes(directory, "mode") ~= "directory" then
      assert(lfs.mkdir(directory))
    end
  end
end

---@param path string
---@param text string
local function writeFile(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

local outDir = arg[1] or DEFAULT_DIR
local wanted = {}
for i = 2, #arg do
  wanted[arg[i]] = true
end
for _, category in ipairs(CATEGORIES) do
  local effects = require("data.baker." .. category) ---@type baker.Effect[]
  local directory = outDir .. "/" .. category
  makeDirectories(directory)
  for _, effect in ipairs(effects) do
    if #arg < 2 or wanted[effect.id] then
      local path = ("%s/%s.png"):format(directory, effect.id)
      assert(ssfx.image.save(path, sheet.render(effect)))
      print(path)
    end
  end
  writeFile(directory .. ".manifest.json", manifest.encode(category, effects))
end
