-- Makes seeded calls, some of them mistakes, and prints all that comes of them.
local ffi = require("ffi")
local Random = require("spec.support.random")
local ssfx = require("ssfx")

-- The replacements, as they run until a loop is hot.
if arg[1] == "interpreted" then
  jit.off()
  rawset(jit, "status", function() return true end)
end

local random = Random.new(3)
local function load()
  ssfx.init({ warn = function(problem) print("warning", problem.id) end })
end
load()
local batch = ssfx.newBatch({ capacity = 60, sort = "y" })
local targets, closed = ssfx.newTargets({ capacity = 30 }), ssfx.newTargets()
local fx, closedPool, handles = ssfx.newEffects({ capacity = 300 }), ssfx.newEffects({ capacity = 1 }), {}
local closedStyle, closedWeapon = ssfx.newStyle({}), ssfx.newWeapon({ body = "body_bolt" })
for _, object in ipairs({ closed, closedPool, closedStyle, closedWeapon }) do
  getmetatable(object).__gc(object)
end

local spark = ssfx.newStyle({ component = "impact_pop", speed = { 1, 9 }, spread = 6, life = 0.3, gravity = { 0, 5 } })
local STYLES = {
  spark, spark, "body_drone", "impact_pop", "ssfx_white", "nope", closedStyle, ssfx.newStyle({ life = 0.2 }),
  ssfx.newStyle({ component = "missing" }),
  ssfx.newStyle({ { base = spark, count = 2 }, { base = spark, spacing = 4 } }),
}
local gun = ssfx.newWeapon({
  muzzle = "muzzle_flash", body = { component = "body_bolt", speed = 20, life = 0.5 }, impact = spark,
  targets = targets, radius = 1, pierce = 1, tag = 7,
})
local WEAPONS = { gun, gun, gun, ssfx.newWeapon({ body = "absent" }), closedWeapon }

local KINDS = {
  b = function() return batch end,
  t = function() return random:integer(1, 20) > 1 and targets or closed end,
  p = function() return random:integer(1, 30) > 1 and fx or closedPool end,
  y = function() return random:pick(STYLES) end,
  w = function() return random:pick(WEAPONS) end,
  h = function() return handles[#handles - random:integer(-1, 12)] end,
  d = function() return random:integer(0, 9) end,
  n = function() return random:integer(-300, 300) / 64 end,
  o = function() return random:integer(0, 2) > 0 and random:integer(-300, 300) / 64 or nil end,
  i = function() return random:pick({ "body_bolt", "body_drone", "impact_pop", "nope" }) end,
  r = function() return random:pick({ "ssfx_white", "ssfx_glow", "nope" }) end,
  s = function() return random:pick({ "shadow", "bg_star", "#12ab9F", "red" }) end,
  l = function()
    return random:pick({ { 1, 0.5, 0 }, { 0, 0, 1, 0.5 }, { "shadow", 0.2 }, { "shadow", 1, 1 }, { 1, 1, 1, 1, 1 } })
  end,
}
local ODD = {
  n = 18, 0.5, gun, spark,
  0 / 0, math.huge, -1e300, "2", "", "body_bolt\0", true, false, io.stdout, newproxy(), ffi.new("double", 1),
  select(2, batch:build()), setmetatable({}, getmetatable(batch)), print,
}

-- Each call's arguments by their kinds. A method's first is its object.
local CALLS = {
  { "getPalette", "" }, { "getPaletteRevision", "" }, { "resolveSlot", "s" }, { "slotColor", "s" },
  { "getArtRevision", "" }, { "getComponent", "i" }, { "frameRegion", "in" }, { "frameQuad", "in" },
  { "frameIndex", "in" },
  { "add", "binnnooo", batch }, { "addRegion", "brnnnno", batch }, { "addText", "bsnno", batch },
  { "setColor", "bnnno", batch }, { "setColor", "bso", batch }, { "setColor", "blo", batch },
  { "setFlash", "bn", batch }, { "setFlash", "bnnnno", batch }, { "setFlash", "bns", batch },
  { "add", "tdnnn", targets }, { "addBox", "tdnnnn", targets }, { "nearest", "tnnod", targets },
  { "nearest", "tnnoo", targets },
  { "spawn", "pynnooo", fx }, { "burst", "pydnnooo", fx }, { "fire", "pwnnno", fx }, { "impact", "pwnno", fx },
  { "text", "pynnn", fx }, { "text", "pysnn", fx }, { "hit", "phoo", fx }, { "move", "phnno", fx },
  { "place", "phnno", fx }, { "attach", "phh", fx }, { "span", "phnnnn", fx }, { "setVelocity", "phnn", fx },
  { "setScale", "phno", fx }, { "setColor", "phnnno", fx }, { "setColor", "phlo", fx }, { "setTag", "phn", fx },
  { "stop", "pho", fx }, { "alive", "ph", fx }, { "position", "ph", fx }, { "velocity", "ph", fx },
  { "hits", "pt", fx }, { "hits", "p", fx },
}

local function show(name, ...)
  local words = { name }
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    words[i + 1] = type(value) == "table" and value.id .. (value.midtone or "")
      or type(value) == "number" and ("%.17g"):format(value == 0 and 0 or value) or tostring(value)
  end
  print(table.concat(words, " "))
end

-- A handle is kept for later calls, and an iterator is stepped once.
local function use(name, ...)
  local first, second = ...
  if name == "hits" then return show("struck", first(second)) end
  if name == "spawn" or name == "fire" then handles[#handles + 1] = first end
  show(name, ...)
end

local function call(name, kinds, object)
  local a = {}
  for i = 1, #kinds do
    a[i] = KINDS[kinds:sub(i, i)]()
  end
  if random:integer(1, 5) == 1 then a[random:integer(1, #kinds + 1)] = random:pick(ODD) end
  local hot = (object or ssfx)[name]
  use(name, hot(a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]))
end

local function showQuads(drawable)
  local count, pointer = drawable:build()
  local words, sum = ffi.cast("uint32_t *", pointer), 0
  for i = 0, count * 20 - 1 do
    sum = (sum * 31 + words[i]) % 2 ^ 32
  end
  show("quads", count, sum, drawable:count())
end

for frame = 1, 200 do
  for _ = 1, 300 do
    local ok, message = pcall(call, unpack(random:pick(CALLS)))
    if not ok then print(message) end
  end
  showQuads(batch)
  fx:update(1 / 30)
  showQuads(fx)
  if frame % 3 == 0 then batch:clear() end
  if frame % 4 == 0 then targets:clear() end
  ssfx.blendPalette("noir", "seafoam", frame % 9 / 8)
  if frame % 70 == 0 then ssfx.shutdown() elseif frame % 70 == 2 then load() elseif frame == 50 then ssfx.reload() end
end
