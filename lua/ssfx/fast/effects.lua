-- Replacements for a pool's methods.
local bridge = require("ssfx.fast.bridge")
local keepWith = require("ssfx.core").internal.keepWith

local type = type
local DECLINED, bind, out, readTint, tint = bridge.DECLINED, bridge.bind, bridge.out, bridge.readTint, bridge.tint
local is, numbers, optional = bridge.is, bridge.numbers, bridge.optional

local POOL, TARGETS = bridge.metatables.pool, bridge.metatables.targets
local STYLE, WEAPON = bridge.metatables.style, bridge.metatables.weapon
local Effects, ordinary = {}, POOL.__index

local function handleOrNil(number)
  return number ~= 0 and number or nil
end

local function isLaunch(self, style, x, y, angle, vx, vy)
  return is(self, POOL) and (type(style) == "string" or is(style, STYLE)) and numbers(x, y) and optional(angle)
    and optional(vx) and optional(vy)
end

do
  local plain, call = ordinary.spawn, bind("spawn")
  function Effects.spawn(self, style, x, y, angle, vx, vy)
    local handle = isLaunch(self, style, x, y, angle, vx, vy)
      and call(self, style, type(style) == "string", x, y, angle or 0, vx or 0, vy or 0) or DECLINED
    if handle == DECLINED then return plain(self, style, x, y, angle, vx, vy) end
    return (handleOrNil(handle))
  end
end

do
  local plain, call = ordinary.burst, bind("burst")
  function Effects.burst(self, style, count, x, y, angle, vx, vy)
    local made = isLaunch(self, style, x, y, angle, vx, vy) and type(count) == "number"
      and call(self, style, type(style) == "string", count, x, y, angle or 0, vx or 0, vy or 0) or DECLINED
    if made == DECLINED then return plain(self, style, count, x, y, angle, vx, vy) end
    return made
  end
end

do
  local plain, call = ordinary.fire, bind("fire")
  function Effects.fire(self, weapon, x, y, angle, speed)
    local usual = is(self, POOL) and is(weapon, WEAPON) and numbers(x, y) and type(angle) == "number"
      and optional(speed)
    local count = usual and call(self, weapon, x, y, angle, speed ~= nil, speed or 0, out) or DECLINED
    if count == DECLINED then return plain(self, weapon, x, y, angle, speed) end
    return handleOrNil(out[0]), (handleOrNil(out[1]))
  end
end

do
  local plain, call = ordinary.impact, bind("impact")
  function Effects.impact(self, weapon, x, y, angle)
    local usual = is(self, POOL) and is(weapon, WEAPON) and numbers(x, y) and optional(angle)
    if not usual or call(self, weapon, x, y, angle or 0) == DECLINED then return plain(self, weapon, x, y, angle) end
  end
end

do
  local plain, showText, showNumber = ordinary.text, bind("show_text"), bind("show_number")
  function Effects.text(self, style, text, x, y)
    local shown = is(self, POOL) and is(style, STYLE) and numbers(x, y)
      and (type(text) == "number" and showNumber(self, style, text, x, y)
        or type(text) == "string" and showText(self, style, text, #text, x, y)) or DECLINED
    if shown == DECLINED then return plain(self, style, text, x, y) end
  end
end

local function isEffect(self, handle)
  return is(self, POOL) and optional(handle)
end

do
  local plain, call = ordinary.hit, bind("hit")
  function Effects.hit(self, handle, x, y)
    local usual = isEffect(self, handle) and (x == nil and y == nil or numbers(x, y))
    local done = usual and call(self, handle or 0, x ~= nil, x or 0, y or 0) or DECLINED
    if done == DECLINED then return plain(self, handle, x, y) end
    return done == 1
  end
end

for name, jumps in pairs({ move = false, place = true }) do
  local plain, call = ordinary[name], bind("move")
  Effects[name] = function(self, handle, x, y, angle)
    local usual = isEffect(self, handle) and numbers(x, y) and optional(angle)
    local done = usual and call(self, handle or 0, x, y, angle ~= nil, angle or 0, jumps) or DECLINED
    if done == DECLINED then return plain(self, handle, x, y, angle) end
    return done == 1
  end
end

do
  local plain, call = ordinary.attach, bind("attach")
  function Effects.attach(self, handle, parent)
    local done = isEffect(self, handle) and optional(parent) and call(self, handle or 0, parent or 0) or DECLINED
    if done == DECLINED then return plain(self, handle, parent) end
    return done == 1
  end
end

do
  local plain, call = ordinary.span, bind("span")
  function Effects.span(self, handle, x1, y1, x2, y2)
    local usual = isEffect(self, handle) and numbers(x1, y1) and numbers(x2, y2)
    local done = usual and call(self, handle or 0, x1, y1, x2, y2) or DECLINED
    if done == DECLINED then return plain(self, handle, x1, y1, x2, y2) end
    return done == 1
  end
end

do
  local plain, call = ordinary.setVelocity, bind("set_velocity")
  function Effects.setVelocity(self, handle, vx, vy)
    local done = isEffect(self, handle) and numbers(vx, vy) and call(self, handle or 0, vx, vy) or DECLINED
    if done == DECLINED then return plain(self, handle, vx, vy) end
    return done == 1
  end
end

do
  local plain, call = ordinary.setScale, bind("set_scale")
  function Effects.setScale(self, handle, sx, sy)
    local usual = isEffect(self, handle) and type(sx) == "number" and optional(sy)
    local done = usual and call(self, handle or 0, sx, sy or sx) or DECLINED
    if done == DECLINED then return plain(self, handle, sx, sy) end
    return done == 1
  end
end

do
  local plain, call = ordinary.setColor, bind("set_tint")
  function Effects.setColor(self, handle, r, g, b, a)
    local done = isEffect(self, handle) and readTint(r, g, b, a) and call(self, handle or 0, tint) or DECLINED
    if done == DECLINED then return plain(self, handle, r, g, b, a) end
    return done == 1
  end
end

do
  local plain, call = ordinary.setTag, bind("set_tag")
  function Effects.setTag(self, handle, tag)
    local done = isEffect(self, handle) and type(tag) == "number" and call(self, handle or 0, tag) or DECLINED
    if done == DECLINED then return plain(self, handle, tag) end
    return done == 1
  end
end

do
  local plain, call = ordinary.stop, bind("stop")
  function Effects.stop(self, handle, fade)
    local done = isEffect(self, handle) and optional(fade) and call(self, handle or 0, fade or 0) or DECLINED
    if done == DECLINED then return plain(self, handle, fade) end
    return done == 1
  end
end

do
  local plain, call = ordinary.alive, bind("alive")
  function Effects.alive(self, handle)
    local found = isEffect(self, handle) and call(self, handle or 0) or DECLINED
    if found == DECLINED then return plain(self, handle) end
    return found == 1
  end
end

local findWay = bind("find_way")

do
  local plain = ordinary.position
  function Effects.position(self, handle)
    local count = isEffect(self, handle) and findWay(self, handle or 0, out) or DECLINED
    if count == DECLINED then return plain(self, handle) end
    if count == 0 then return nil end
    return out[0], out[1], out[2]
  end
end

do
  local plain = ordinary.velocity
  function Effects.velocity(self, handle)
    local count = isEffect(self, handle) and findWay(self, handle or 0, out) or DECLINED
    if count == DECLINED then return plain(self, handle) end
    if count == 0 then return nil end
    return out[3], out[4]
  end
end

do
  local plain, begin, take = ordinary.hits, bind("begin_hits"), bind("take_hit")
  -- An iterator and its pool keep each other alive, and this keeps neither.
  local iterators = setmetatable({}, { __mode = "kv" })

  local function newIterator(pool, plainIterator)
    return function(targets)
      local count = (targets == nil or is(targets, TARGETS)) and take(pool, targets, out) or DECLINED
      if count == DECLINED then return plainIterator(targets) end
      if count == 0 then return end
      return out[0], out[1], out[2], out[3], out[4]
    end
  end
  -- A trace holds on to the closures that it calls, and so to their pools, unless their code has made three already.
  for _ = 1, 3 do
    newIterator()
  end

  function Effects.hits(self, targets)
    local usual = is(self, POOL) and (targets == nil or is(targets, TARGETS))
    if not usual or begin(self, targets) == DECLINED then return plain(self, targets) end
    if not iterators[self] then iterators[self] = keepWith(self, newIterator(self, (plain(self)))) end
    return iterators[self], targets
  end
end

return Effects
