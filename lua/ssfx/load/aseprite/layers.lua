-- Puts the layers of a Split Layers export back together. Their pixels already have their opacity.
local core = require("ssfx.core")
local frames = require("ssfx.load.frames")
local problem = require("ssfx.load.problem")

local layers = {}

-- 4 GiB of them, as for the cels of an Aseprite file.
local MOST_PIXELS = 2 ^ 30

---An entry of meta.layers.
---@class ssfx.load.Layer
---@field order integer
---@field mode string
---@field zIndex table<number, number> by frame

---@class ssfx.load.Stacker
---@field request ssfx.load.Request
---@field byName? table<string, ssfx.load.Layer[]> if the export lists its layers
---@field pixelsLeft number
local Stacker = {}
Stacker.__index = Stacker

local UNLISTED = { mode = "normal", zIndex = {} }

---@param value any
---@return table
local function orEmpty(value)
  return type(value) == "table" and value or {}
end

---@param request ssfx.load.Request
---@param meta table
---@return ssfx.load.Stacker
function layers.newStacker(request, meta)
  local byName = {}
  for order, data in ipairs(orEmpty(meta.layers)) do
    local name, mode, zIndex = orEmpty(data).name, orEmpty(data).blendMode, {}
    if type(name) == "string" then
      for _, cel in ipairs(orEmpty(data.cels)) do
        local frame, z = orEmpty(cel).frame, orEmpty(cel).zIndex
        if type(frame) == "number" and type(z) == "number" then zIndex[frame] = z end
      end
      byName[name] = byName[name] or {}
      table.insert(byName[name], { order = order, mode = type(mode) == "string" and mode or "normal", zIndex = zIndex })
    end
  end
  return setmetatable({ request = request, byName = next(byName) and byName, pixelsLeft = MOST_PIXELS }, Stacker)
end

---@param placed ssfx.load.Placed[]
---@return {placed: ssfx.load.Placed, mode: string}[] parts bottom first
function Stacker:arrange(placed)
  local parts, isListed = {}, true
  for i, one in ipairs(placed) do
    local namesakes = self.byName and self.byName[one.layer] or {}
    local layer = namesakes[math.min(one.namesake or 1, #namesakes)] or UNLISTED
    local z = layer.zIndex[one.number] or 0
    parts[i] = { placed = one, mode = layer.mode, z = z, position = i, order = (layer.order or 0) + z }
    -- Layers that share a name, and do not differ in z, are surest in the order written.
    isListed = isListed and layer.order and (not namesakes[2] or z ~= 0)
  end
  table.sort(parts, function(a, b)
    local first, second = isListed and a.order or a.position + a.z, isListed and b.order or b.position + b.z
    if first ~= second then return first < second end
    return a.z < b.z or (a.z == b.z and a.position < b.position)
  end)
  return parts
end

---@param placed ssfx.load.Placed[] the layers of one frame, as written
---@return ssfx.load.Picture
function Stacker:picture(placed)
  if not placed[2] then return frames.picture(self.request, placed[1].frame) end
  local boxes, picture = {}, nil
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, part in ipairs(self:arrange(placed)) do
    if not core.internal.canBlend(part.mode) then
      local message = 'the layer "%s" has the blend mode %s, which ssfx cannot paint: export without Split Layers'
      problem.throw(message:format(part.placed.layer, part.mode))
    end
    local box
    picture, box = frames.measure(part.placed.frame)
    if box then
      if box.rotated then problem.throw("rotated: expected the layers of a frame to be upright") end
      box.left, box.top, box.mode = math.floor(picture.left), math.floor(picture.top), part.mode
      left, top = math.min(left, box.left), math.min(top, box.top)
      right, bottom = math.max(right, box.left + box.w), math.max(bottom, box.top + box.h)
      boxes[#boxes + 1] = box
    end
  end
  if not boxes[1] then return frames.picture(self.request, placed[1].frame) end
  local w, h = right - left, bottom - top
  self.pixelsLeft = self.pixelsLeft - w * h * #boxes
  if math.max(w, h) > core.limits.imageSide or self.pixelsLeft < 0 then
    problem.throw("its layers, put together, pass the limit of 16384 px a side or of 4 GiB")
  end
  for _, box in ipairs(boxes) do
    box.left, box.top = box.left - left, box.top - top
  end
  picture.cell, picture.left, picture.top = self.request:stack(placed[1].frame.image, w, h, boxes), left, top
  return picture
end

return layers
