-- Everything but the baker and the example games runs on both Lua 5.4 and LuaJIT.
std = "min"
max_line_length = 120
files["lua/bundle"] = { std = "luajit" }
files["data"] = { std = "lua54" }
files["spec"] = { std = "max+busted" }
files["spec/bench/love"] = { std = "luajit+love" }
files["spec/love"] = { std = "luajit+love" }
files["docs/examples"] = { std = "lua54" }
files["docs/examples/love"] = { std = "luajit+love" }
files["lua/ssfx/annotations.lua"] = { unused = false, unused_args = false }
