-- LÖVE copies a mesh's vertices twice on their way to OpenGL, which costs as much as building them. This builds them in
-- the mesh's own buffer instead.
local buildMapped = require("ssfx.core").internal.buildMapped
local ffi = require("ffi")

local love = package.loaded.love

-- In the order of BufferCalls in src/bind/mapped.c.
local NAMES = { "glMapBufferRange", "glFlushMappedBufferRange", "glUnmapBuffer" }

local mapping = {}

---@return any calls a ByteData of their addresses
local function findCalls()
  -- Under a name of our own, as declarations are shared with the game.
  ffi.cdef([[void *ssfx_gl_address(const char *name) asm("SDL_GL_GetProcAddress");]])
  local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C
  local calls = love.data.newByteData(#NAMES * ffi.sizeof("void *"))
  local addresses = ffi.cast("void **", calls:getPointer())
  for i, name in ipairs(NAMES) do
    addresses[i - 1] = sdl.ssfx_gl_address(name)
    assert(addresses[i - 1] ~= nil)
  end
  return calls
end

local isKnown, calls, pointer = false, nil, nil

---Whether this is LÖVE 11, whose setVertices leaves the mesh's buffer bound, on an OpenGL that can map one.
---@return boolean
function mapping.isPossible()
  if not isKnown and love.getVersion() == 11 and love.graphics.getSupported().glsl3 then
    local isFound, found = pcall(findCalls)
    calls = isFound and found
    pointer = calls and calls:getPointer()
  end
  isKnown = true
  return calls and true or false
end

---The mesh then draws the quads, though LÖVE's own copy of its vertices is out of date.
---@param drawable ssfx.Drawable
---@param mesh any
---@param room integer quads
---@return integer? quads nil if they do not fit
function mapping.build(drawable, mesh, room)
  -- Any bytes will do: this is to bind the buffer.
  mesh:setVertices(calls, 1, 1)
  return buildMapped(drawable, pointer, room)
end

return mapping
