rockspec_format = "3.0"
package = "ssfx"
version = "scm-1"
-- For `luarocks make` in a checkout. `make dist` writes a release rockspec with an archive as its source.
source = { url = "git+file://." }

description = {
  summary = "The palette and weapon-effects runtime for Lua games",
  detailed = [[
    A C core holds one active colour palette, packs flipbook effects into a texture atlas, and runs weapon effects
    with no garbage. It draws through SDL2, LÖVE or the host's own renderer.
  ]],
  license = "MIT",
  labels = { "game", "graphics" },
}

dependencies = {
  "lua >= 5.1, ~= 5.2, ~= 5.3, < 5.6",
  "lua-cjson >= 2.1.0",
  "argparse >= 0.7",
}

external_dependencies = {
  STB = { header = "stb/stb_image.h" },
  ZLIB = { header = "zlib.h" },
}

build = {
  type = "make",
  variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS) -idirafter $(STB_INCDIR) -idirafter $(ZLIB_INCDIR)",
    LDFLAGS = "-L$(ZLIB_LIBDIR)",
    LIBFLAG = "$(LIBFLAG)",
    LUA_INCDIR = "$(LUA_INCDIR)",
  },
  install_variables = {
    LUADIR = "$(LUADIR)",
    LIBDIR = "$(LIBDIR)",
    INCDIR = "$(PREFIX)/include",
    COMMAND = "no",
  },
  install = { bin = { ssfx = "lua/ssfx/cli/main.lua" } },
  copy_directories = { "docs" },
}

test = { type = "command", command = "make", flags = { "test" } }
