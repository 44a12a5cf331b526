-- ssfx atlas: the pages as PNGs, with TexturePacker JSON that ssfx reads back to the same frames.
local art = require("ssfx.cli.art")
local core = require("ssfx.core")
local files = require("ssfx.files")
local json = require("ssfx.cli.json")
local lfs = require("lfs")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local command = { summary = "Pack art into atlas pages, with TexturePacker JSON." }

local NAME = "atlas"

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

---@return {page: integer, stem: string, document: table}[] sheets one for each page that holds a frame
local function describe()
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
  local sheets, related = {}, {}
  for page = 1, ssfx.atlas.pageCount() do
    if framesByPage[page] then
      local stem, w, h = #sheets == 0 and NAME or NAME .. "-" .. #sheets + 1, ssfx.atlas.pageSize(page)
      local meta = { app = "ssfx", image = stem .. ".png", format = "RGBA8888", size = { w = w, h = h }, scale = "1" }
      if #sheets > 0 then related[#sheets], meta.related_multi_packs = stem .. ".json", { NAME .. ".json" } end
      sheets[#sheets + 1] = { page = page, stem = stem, document = { frames = framesByPage[page], meta = meta } }
    end
  end
  local first = sheets[1].document
  first.animations, first.meta.ssfx, first.meta.related_multi_packs = animations, timings, related[1] and related
  return sheets
end

---@return boolean
local function idsFit()
  local longest, allFit = core.limits.nameBytes - #(NAME .. "/"), true
  for _, id in ipairs(ssfx.listComponents()) do
    if #id > longest then
      terminal.complain(("%s: the id is too long to be read back: the limit is %d bytes"):format(id, longest))
      allFit = false
    end
  end
  return allFit
end

---@param path string ending in a slash
local function makeFolders(path)
  local folder = ""
  for part in path:gmatch("[^/]*/") do
    folder = folder .. part
    local made, failure = lfs.mkdir(folder)
    local exists = made or lfs.attributes(folder, "mode") == "directory"
    terminal.must(exists, folder .. ": cannot be made: " .. tostring(failure))
  end
end

---@param options table
---@return boolean
function command.run(options)
  local isSound, folder = art.loadForOutput(options), options.output:gsub("/$", "") .. "/"
  local sheets = describe()
  makeFolders(folder)
  -- Backwards, so that atlas.json appears only after all that it names.
  for i = #sheets, 1, -1 do
    local path = folder .. sheets[i].stem
    terminal.must(ssfx.atlas.save(sheets[i].page, path .. ".png"))
    terminal.must(files.write(path .. ".json", json.encode(sheets[i].document)))
  end
  local components = terminal.count(ssfx.getComponentCount(), "component")
  terminal.print(("wrote %s%s.json: %s on %s"):format(folder, NAME, components, terminal.count(#sheets, "page")))
  return idsFit() and isSound
end

return command
