-- require "ssfx.love": drawing inside LÖVE 11.
local love = package.loaded.love or error("ssfx.love works only inside LÖVE 11.3 or later", 0)

local check = require("ssfx.check")
local core = require("ssfx.core")
local files = require("ssfx.files")
local meshes = require("ssfx.love.meshes")
local readParticleSystem = require("ssfx.love.particles")
local textures = require("ssfx.love.textures")

local FILTER = check.oneOf({ "linear", "nearest" })
local PARTICLE_SYSTEM = check.kind("a ParticleSystem", function(value)
  local methods = type(value) == "userdata" and getmetatable(value)
  return methods and methods.typeOf and value:typeOf("ParticleSystem")
end)

local adapter = {}

---@param drawable ssfx.Drawable
---@return any mesh nil if there is nothing to draw
function adapter.fill(drawable)
  return meshes.fill(drawable)
end

---@param page integer
---@return any image
function adapter.texture(page)
  textures.dropStale()
  return textures.get(page)
end

---@param drawable ssfx.Drawable
---@param mesh any
---@param lastBlend string|false the blend mode that is set; false if it is premultiplied
---@return string|false lastBlend
local function drawRuns(drawable, mesh, lastBlend)
  for run = 1, math.huge do
    local page, blend, first, count = drawable:run(run)
    if not page then break end
    if blend ~= lastBlend then love.graphics.setBlendMode(blend, "alphamultiply") end
    lastBlend = blend
    mesh:setTexture(textures.get(page))
    mesh:setDrawRange((first - 1) * 6 + 1, count * 6)
    love.graphics.draw(mesh)
  end
  return lastBlend
end

---Each call into LÖVE costs as much as a dozen quads, so state is set only where it differs.
---@param drawable ssfx.Drawable
function adapter.draw(drawable)
  local mesh = meshes.fillToDraw(drawable)
  textures.dropStale()
  if not mesh then return end
  local graphics = love.graphics
  local r, g, b, a = graphics.getColor()
  local blendMode, alphaMode = graphics.getBlendMode()
  local cullMode = graphics.getMeshCullMode()
  local isTinted, foundBlend = r ~= 1 or g ~= 1 or b ~= 1 or a ~= 1, alphaMode == "alphamultiply" and blendMode
  if isTinted then graphics.setColor(1, 1, 1, 1) end
  -- A mirrored sprite shows its back.
  if cullMode ~= "none" then graphics.setMeshCullMode("none") end
  local drawn, blendOrFailure = pcall(drawRuns, drawable, mesh, foundBlend)
  -- Or the mesh would keep a replaced page alive.
  mesh:setTexture()
  if cullMode ~= "none" then graphics.setMeshCullMode(cullMode) end
  if blendOrFailure ~= foundBlend then graphics.setBlendMode(blendMode, alphaMode) end
  if isTinted then graphics.setColor(r, g, b, a) end
  if not drawn then error(blendOrFailure, 0) end
end

---@param mode "linear"|"nearest"
function adapter.setFilter(mode)
  check.argument("mode", FILTER, mode)
  textures.filter = mode
end

---@param path string
---@return string? bytes
---@return string? message
function adapter.read(path)
  return files.read(path, core.limits.pngBytes)
end

---@param system any
---@param componentId string
---@return ssfx.StyleOptions options
---@return string[] notes
function adapter.fromParticleSystem(system, componentId)
  check.argument("system", PARTICLE_SYSTEM, system)
  check.argument("componentId", check.name, componentId)
  return readParticleSystem(system, componentId)
end

return adapter --[[@as ssfx.love]]
