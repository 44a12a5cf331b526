#!/usr/bin/env lua
-- After an install with --deps-mode=none, the wrapper that LuaRocks writes leaves its own tree off the paths.
local tree, version = arg[0]:gsub("\\", "/"):match("^(.*)/lib/luarocks/rocks%-(5%.%d)/")
if tree then
  local modules = tree .. "/share/lua/" .. version
  package.path = modules .. "/?.lua;" .. modules .. "/?/init.lua;" .. package.path
  package.cpath = tree .. "/lib/lua/" .. version .. (package.config:find("^/") and "/?.so;" or "/?.dll;")
    .. package.cpath
end

os.exit(require("ssfx.cli").run(arg))
