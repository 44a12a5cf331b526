-- Writes the first inputs of each target into the folder given.
local lfs = require("lfs")
local shell = require("spec.support.shell")

local function seed(target, name, bytes)
  shell.write(("%s/%s/%s"):format(arg[1], target, name), bytes)
end

for _, category in ipairs({ "muzzle", "body", "impact", "persistent" }) do
  seed("manifest", category, shell.read("data/vfx/atlas/" .. category .. ".manifest.json"))
end
for file in lfs.dir("spec/fuzz/samples") do
  local target = file:match("manifest") or file:match("%.json$") and "export"
  if target then seed(target, file, shell.read("spec/fuzz/samples/" .. file)) end
end

seed("png", "pellet", shell.read("data/vfx/atlas/body/body_pellet.png"))
-- Every colour type, depth and interlacing, with stored zeros as data. The target puts the CRCs right.
local function chunk(type, data) return string.pack(">I4", #data) .. type .. data .. "crc!" end
local DATA = "\120\1\1" .. string.pack("<I2I2", 99, ~99 & 0xffff) .. ("\0"):rep(99) .. "sum!"
for type, depths in pairs({ [0] = { 1, 4, 16 }, [2] = { 8, 16 }, [3] = { 2, 8 }, [4] = { 8 }, [6] = { 8, 16 } }) do
  local extra = type == 3 and chunk("PLTE", "abcdef") .. chunk("tRNS", "\9")
    or type == 0 and chunk("tRNS", "\0\1")
    or ""
  for _, depth in ipairs(depths) do
    for interlace = 0, 1 do
      local header = chunk("IHDR", string.pack(">I4I4BBBBB", 3, 3, depth, type, 0, 0, interlace))
      seed(
        "png",
        type .. "-" .. depth .. "-" .. interlace,
        "\137PNG\r\n\26\n" .. header .. extra .. chunk("IDAT", DATA) .. chunk("IEND", "")
      )
    end
  end
end

seed("color", "hex", "#09afAF")
seed("color", "slot", "terrain_edge")
