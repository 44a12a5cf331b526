-- ssfx atlas: the pages as PNGs, with TexturePacker JSON that ssfx reads back to the same frames.
local Sources = require("ssfx.cli.sources")
local art = require("ssfx.cli.art")
local atlasFolder = require("ssfx.cli.atlas_folder")
local core = require("ssfx.core")
local exports = require("ssfx.cli.exports")
local json = require("ssfx.cli.json")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local command = { summary = "Pack art into atlas pages, with TexturePacker JSON." }

---@param parser table
function command.configure(parser)
  art.configure(parser)
  parser:option("-o --output", "The folder to write to. It is made if need be."):argname("DIR"):count(1)
end

---Dividing and multiplying back can miss by the last bit, which a neighbouring quotient often mends.
---@param pixels number
---@param side integer
---@return number
local function fraction(pixels, side)
  for _, nudge in ipairs({ 1, 1 + 2 ^ -52, 1 - 2 ^ -53 }) do
    if pixels / side * nudge * side == pixels then return pixels / side * nudge end
  end
  return pixels / side
end

---@param component ssfx.Component
---@param step ssfx.cli.Step
---@return table
local function describeFrame(component, step)
  local width, height, box = component.width, component.height, step.box
  -- The format takes only whole offsets, so any rest goes into the frame's pivot.
  local left, top = math.floor(step.x + component.pivot.x + 0.5), math.floor(step.y + component.pivot.y + 0.5)
  return {
    frame = box,
    rotated = false,
    trimmed = left ~= 0 or top ~= 0 or box.w ~= width or box.h ~= height,
    spriteSourceSize = { x = left, y = top, w = box.w, h = box.h },
    sourceSize = { w = width, h = height },
    pivot = { x = fraction(left - step.x, width), y = fraction(top - step.y, height) },
  }
end

---@param component ssfx.Component
---@return table
local function describeTiming(component)
  local ends = core.internal.stepEnds(component.id)
  if not ends then return { loopMode = component.loopMode, fps = component.fps } end
  local milliseconds = {}
  for step = 1, #ends do
    milliseconds[step] = tonumber(("%.6f"):format((ends[step] - (ends[step - 1] or 0)) * 1000))
  end
  return { loopMode = component.loopMode, milliseconds = milliseconds }
end

---@return string[] pngs one for each page that holds a frame
---@return fun(number: integer, base: string): string describe
local function encode()
  local framesByPage, animations, timings = {}, {}, {}
  for _, id in ipairs(ssfx.listComponents()) do
    local component, names = assert(ssfx.getComponent(id)), {}
    for i, step in ipairs(art.steps(id)) do
      names[i] = ("%s_%04d"):format(id, i)
      framesByPage[step.page] = framesByPage[step.page] or {}
      framesByPage[step.page][names[i]] = describeFrame(component, step)
    end
    animations[id], timings[id] = names, describeTiming(component)
  end
  local pngs, pages = {}, {}
  for page = 1, ssfx.atlas.pageCount() do
    if framesByPage[page] then
      local w, h = ssfx.atlas.pageSize(page)
      pngs[#pngs + 1] = core.internal.encodePng(w, h, ssfx.atlas.pixels(page))
      pages[#pngs] = { frames = framesByPage[page], size = { w = w, h = h } }
    end
  end
  return pngs, function(number, base)
    local image, related = atlasFolder.stem(base, number) .. ".png", {}
    local meta = { app = "ssfx", image = image, format = "RGBA8888", size = pages[number].size, scale = "1" }
    for other = 2, #pages do
      related[other - 1] = atlasFolder.stem(base, other) .. ".json"
    end
    meta.ssfx = number == 1 and timings or nil
    meta.related_multi_packs = number > 1 and { atlasFolder.INDEX } or related[1] and related
    return json.encode({ frames = pages[number].frames, meta = meta, animations = number == 1 and animations or nil })
  end
end

---@return boolean
local function idsFit()
  local longest, allFit = core.limits.nameBytes - #(atlasFolder.NAME .. "/"), true
  for _, id in ipairs(ssfx.listComponents()) do
    if #id > longest then
      terminal.complain(("%s: the id is too long to be read back: the limit is %d bytes"):format(id, longest))
      allFit = false
    end
  end
  return allFit
end

---An atlas that lies among the art may be the last output, or art in its own right. If it holds more, it is art.
---@param path string
local function protectEarlierAtlas(path)
  for id in pairs(exports.field(exports.peek(path), "animations", "table") or {}) do
    if type(id) == "string" and not ssfx.getComponent(id) then
      terminal.refuse(path, "it lies among the ART, and only it holds " .. id)
    end
  end
end

---@param options table
---@return boolean
function command.run(options)
  local folder = atlasFolder.resolve(options.output)
  local sources = Sources.find(options.art, folder)
  local problems = art.load(sources, options)
  art.reportForOutput(problems, ssfx.getComponentCount(), "component")
  if sources.earlierAtlas then protectEarlierAtlas(sources.earlierAtlas) end
  local pngs, describe = encode()
  atlasFolder.replace(folder, pngs, describe)
  local components, pages = terminal.count(ssfx.getComponentCount(), "component"), terminal.count(#pngs, "page")
  terminal.print(("wrote %s%s: %s on %s"):format(folder, atlasFolder.INDEX, components, pages))
  return idsFit() and #problems == 0
end

return command
