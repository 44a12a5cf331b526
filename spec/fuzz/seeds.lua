-- Writes the first inputs of each target into the folder given.
local ase = require("spec.support.aseprite")
local exporter = require("spec.support.exporter")
local lfs = require("lfs")
local Random = require("spec.support.random")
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

for i, format in ipairs({ false, "{tag}-{layer}-{frame}", "{title}_{tag}:{tagframe}" }) do
  for number, option in ipairs({ "ignoreEmpty", "splitTags", "splitLayers" }) do
    local sprites = exporter.randomSprites(Random.new(i + number), number % 2 + 1)
    local json = exporter.export(sprites, { format = format, [option] = true })
    seed("export", option .. i, (json:gsub('"y":%d+', '"y":0')))
  end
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

-- Every kind of chunk, layer and cel, at each depth. Mutations of raw cels need no checksum.
local FOUR_ONES = "\120\1\1\4\0\251\255\1\1\1\1\0\14\0\5"
for _, bytes in ipairs({ 1, 2, 4 }) do
  local raw = { w = 3, h = 2, bytes = ("\1\200\90"):rep(2 * bytes) }
  local deflated = { w = 4 // bytes, h = 1, bytes = FOUR_ONES }
  local first = {
    ase.chunk(4, "\1\0\0\2abcdef"), ase.palette("abcdefgh"), ase.layer({ flags = ase.BACKGROUND }),
    ase.layer({ type = ase.GROUP, opacity = 200 }), ase.layer({ level = 1, mode = "soft_light" }),
    ase.layer({ type = ase.TILEMAP, flags = ase.HIDDEN }), ase.cel({ image = raw }),
    ase.cel({ layer = 2, x = 1, image = deflated, deflated = true }), ase.slice({ { 1, 0, 0, 2, 1 } }),
    ase.tags({ { name = "a", from = 0, to = 1, direction = 2, plays = 3 }, { name = "a", from = 1, to = 1 } }),
  }
  local second = { ase.palette("ijkl", 1), ase.cel({ link = 0 }), ase.cel({ layer = 2, y = -1, z = -2, image = raw }) }
  seed("aseprite", "depth" .. bytes, ase.file({ w = 4, h = 3, depth = 8 * bytes, flags = bytes - 1, first, second }))
end

seed("color", "hex", "#09afAF")
seed("color", "slot", "terrain_edge")
