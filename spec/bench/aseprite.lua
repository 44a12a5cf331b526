-- Aseprite's own files against their exports, and how the time grows.
local ase = require("spec.support.aseprite")
local cjson = require("cjson")
local common = require("spec.bench.common")
local pixels = require("spec.support.pixels")
local report = require("spec.bench.report")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local FILES = 500
local folder = shell.folder()

local function loading(sheets)
  return function()
    assert(#select(2, ssfx.init({ dir = false, sheets = sheets, threads = 1 })) == 0)
    ssfx.shutdown()
  end
end

-- Each sprite is {aseprite, json, png}, as bytes. They take turns to fill the count.
local function compare(name, sprites)
  local own, exports, dir = {}, {}, shell.folder()
  for i = 1, FILES do
    local path = dir .. "/s" .. i
    for extension, bytes in pairs(sprites[i % #sprites + 1]) do
      shell.write(path .. "." .. extension, bytes)
    end
    own[i], exports[i] = path .. ".aseprite", { file = path .. ".json", image = path .. ".png" }
  end
  local ours, theirs = common.median(sdl.time, 5, loading(own), loading(exports))
  report.row(FILES .. " files, " .. name, ours, theirs, 0.5)
end

-- gzip's stream, in zlib's wrapping.
local function deflate(bytes)
  local sum, sumOfSums = 1, 0
  for at = 1, #bytes do
    sum = sum + bytes:byte(at)
    sumOfSums = sumOfSums + sum
  end
  shell.write(folder .. "/cel", bytes)
  shell.must("gzip -nf " .. shell.quote(folder .. "/cel"))
  local checksum = string.pack(">I2I2", sumOfSums % 65521, sum % 65521)
  return "\120\156" .. shell.read(folder .. "/cel.gz"):sub(11, -9) .. checksum
end

local function celOf(image)
  return { deflated = true, image = { w = image.w, h = image.h, bytes = deflate(image.bytes) } }
end

local function fromLayer(layer)
  local sheet, side, frames = pixels.load(layer.path), math.floor(layer.tileSize), {}
  local sprite = { w = side, h = side }
  for i = 1, math.floor(layer.frameCount) do
    local x, y = math.floor((i - 1) % layer.gridCols * side), math.floor((i - 1) // layer.gridCols * side)
    sprite[i] = { ase.cel(celOf(sheet:crop(x, y, side, side))) }
    frames[i] = { filename = "s " .. i - 1 .. ".ase", frame = { x = x, y = y, w = side, h = side }, duration = 100 }
  end
  table.insert(sprite[1], 1, ase.layer({}))
  return { aseprite = ase.file(sprite), json = cjson.encode({ frames = frames }), png = shell.read(layer.path) }
end

report.heading("Loading Aseprite files", "their exports")
local peachy, real = shell.shared("art/exports/peachy"), {}
for i, name in ipairs(peachy and { "countAndColours", "man", "sound", "spinner" } or {}) do
  local function read(extension) return shell.read(("%s/%s.%s"):format(peachy, name, extension)) end
  real[i] = { aseprite = read("aseprite"), json = read("json"), png = read("png") }
end
if peachy then compare("pixel art saved by Aseprite", real) end

local painted = {}
for _, layer in ipairs(common.layers()) do
  if layer.tileSize <= 128 and #painted < 25 then painted[#painted + 1] = fromLayer(layer) end
end
compare("painted effects up to 128 px", painted)

-- Each layer is a translucent pattern over the whole canvas, so nothing can be skipped.
local function grown(side, frameCount, layerCount)
  local row = pixels.paint(side + 7, 1, function(x) return string.char(x * 37 % 256, x % 7 * 30, x // 8 % 256, 200) end)
  local rows, sprite = {}, { w = side, h = side }
  for y = 1, side do
    rows[y] = row:crop(y % 7, 0, side, 1).bytes
  end
  local cel = celOf(pixels.wrap(table.concat(rows), side, side))
  for frame = 1, frameCount do
    sprite[frame] = {}
    for layer = 1, layerCount do
      cel.layer, cel.opacity = layer - 1, 255 - frame % 200
      if frame == 1 then table.insert(sprite[frame], ase.layer({})) end
      table.insert(sprite[frame], ase.cel(cel))
    end
  end
  local path = ("%s/%d-%d-%d.aseprite"):format(folder, side, frameCount, layerCount)
  shell.write(path, ase.file(sprite))
  return loading({ path })
end

report.heading("One Aseprite file at 16 times the size", "16 × the small")
for _, case in ipairs({
  { "the canvas: 1024² against 256², of 8 frames", grown(1024, 8, 1), grown(256, 8, 1) },
  { "the frames: 3,200 against 200, of 32²", grown(32, 3200, 1), grown(32, 200, 1) },
  { "the layers: 320 against 20, of 8 frames of 64²", grown(64, 8, 320), grown(64, 8, 20) },
}) do
  local large, small = common.median(sdl.time, 5, case[2], case[3])
  report.row(case[1], large, 16 * small, 0.5)
end
