-- The calls that go through LuaJIT's FFI. They run in a program of their own, whichever Lua runs the specs.
local expect = require("spec.support.expect")
local shell = require("spec.support.shell")

local function run(interpreter, arguments)
  local build = shell.root .. "/build/lua5.1/"
  local path = shell.quote(build .. "?.lua;" .. build .. "?/init.lua;./?.lua;;")
  local cpath = shell.quote(build .. "?.so;;")
  return shell.must(("LUA_PATH=%s LUA_CPATH=%s %s %s"):format(path, cpath, interpreter, arguments))
end

local function evaluate(interpreter, source)
  return run(interpreter, "-e " .. shell.quote(source))
end

local USE = [[
  local ssfx = require "ssfx"
  ssfx.init()
  local batch = ssfx.newBatch()
  print(batch:add("body_bolt", 0, 1, 2), (batch:build()), debug.getinfo(batch.add).what)
]]

describe("on LuaJIT, the hot calls", function()
  it("leave a loop's trace whole, and make no garbage with the compiler on or off", function()
    local output, whole = run("luajit", "spec/luajit/loops.lua"), {}
    for name in output:gmatch("(%a+)\twhole\t0\t0\n") do
      whole[#whole + 1] = name
    end
    table.sort(whole)
    assert.equal("births colours handles hits lookups palette sprites targets", table.concat(whole, " "), output)
    expect.contains(output, "ordinary\tbroken")
  end)

  it("give the results, warnings and errors of the ordinary functions", function()
    local ordinary = run("luajit -joff", "spec/luajit/calls.lua")
    expect.contains(ordinary, "add true", "add false", "warning\tnope", "calls.lua:", "self: expected a batch")
    expect.contains(ordinary, "warning\tmissing", "warning\tabsent", "attach true", "stop false", "position nil")
    assert.matches("\nstruck %d+ 7 ", ordinary)
    for _, mode in ipairs({ "compiled", "interpreted" }) do
      local nextLine = run("luajit", "spec/luajit/calls.lua " .. mode):gmatch("[^\n]+")
      for line in ordinary:gmatch("[^\n]+") do
        local found = nextLine()
        if found ~= line then assert.equal(line, found) end
      end
    end
  end)

  it("are the ordinary functions with the compiler off, or without the FFI", function()
    assert.equal("true\t1\tLua\n", evaluate("luajit", USE))
    assert.equal("true\t1\tC\n", evaluate("luajit -joff", USE))
    assert.equal("true\t1\tC\n", evaluate("luajit", "package.preload.ffi, package.loaded.ffi = nil " .. USE))
    assert.equal("true\t1\tC\n", evaluate("lua5.1", USE))
  end)

  it("follow the compiler when it is switched later", function()
    assert.equal("true\t1\tC\nLua\nC\n", evaluate("luajit", "require 'ssfx' jit.off() " .. USE .. [[
      jit.on() batch:clear() print(debug.getinfo(ssfx.frameRegion).what)
      jit.off() ssfx.newTargets():clear() print(debug.getinfo(batch.add).what)]]))
  end)

  it("keep one iterator for a pool, and let go of both together", function()
    assert.equal("500\ttrue\tnil\n", evaluate("luajit", [[
      local ssfx = require "ssfx"
      ssfx.init()
      local walls, seen = ssfx.newTargets(), setmetatable({}, { __mode = "v" })
      walls:add(1, 0, 0, 9)
      local function play()
        local fx, gun, count = ssfx.newEffects(), ssfx.newWeapon { body = "body_bolt", targets = walls }, 0
        for _ = 1, 500 do fx:fire(gun, 0, 0, 0) end
        fx:update(0.01)
        seen.pool, seen.iterator = fx, fx:hits()
        collectgarbage()
        local same = seen.iterator == fx:hits()
        for id in fx:hits(walls) do count = count + id end
        return count, same
      end
      local count, same = play()
      collectgarbage() collectgarbage()
      print(count, same, next(seen))]]))
  end)

  it("declare no name to the FFI, look no symbol up, and are left alone by a second require", function()
    assert.equal("true\t1\tLua\ntrue\n", evaluate("luajit", [[
      local ffi = require "ffi"
      ffi.cdef, ffi.load, ffi.C = nil
      local add = require("ssfx").newBatch().add
      for name in pairs(package.loaded) do if name:match("^ssfx") then package.loaded[name] = nil end end
    ]] .. USE .. "print(batch.add == add)"))
  end)
end)
