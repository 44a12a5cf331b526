-- As much of a Mac as Linux has: clang and a Mach-O linker, with LuaRocks' settings there. `make test-macos` runs this.
local expect = require("spec.support.expect")
local headers = require("spec.platforms.headers")
local shell = require("spec.support.shell")

describe("the rock, built for macOS, #packaging", function()
  it("is two bundles that take zlib from LuaRocks' folder and Lua from their host", function()
    local folder, build = shell.folder(), shell.root .. "/build"
    local sdk = build .. "/zig/lib/zig/libc"
    -- The linker reads such a list in place of a library.
    local function library(name, symbols)
      shell.write(
        ("%s/lib/lib%s.tbd"):format(folder, name),
        ("--- !tapi-tbd\ntbd-version: 4\ntargets: [arm64-macos]\ninstall-name: /opt/lib%s.dylib\n"):format(name)
          .. ("exports: [{targets: [arm64-macos], symbols: [%s]}]\n...\n"):format(symbols)
      )
    end
    shell.write(folder .. "/usr/include/lua5.4-deb-multiarch.h", "") -- Debian's luaconf.h asks for it
    library("z", "_crc32")
    library("SDL2", "_SDL_InitSubSystem")
    shell.write(
      folder .. "/bin/sdl2-config",
      ("#!/bin/sh\n[ $1 = --libs ] && echo -lSDL2 || echo -I%s/sources/libsdl2/include\n"):format(build)
    )
    shell.write(
      folder .. "/bin/cc",
      "#!/bin/sh\nexec clang -target arm64-apple-macos11 -fuse-ld=lld -Qunused-arguments "
        .. ('-isysroot %s -isystem %s/include/any-macos-any "$@"\n'):format(folder, sdk)
    )
    shell.must(shell.FOR_A_FRESH_BUILD .. table.concat({
      "cd " .. folder,
      'chmod +x bin/* && PATH="$PWD/bin:$PATH"',
      ("for name in System m pthread; do ln -s %s/darwin/libSystem.tbd lib/lib$name.tbd; done"):format(sdk),
      "git clone -q " .. shell.quote(shell.root) .. " checkout && cd checkout",
      "luarocks --lua-version=5.4 make --deps-mode=none --tree ../tree rockspec/ssfx-scm-1.rockspec"
        .. " CC='env MACOSX_DEPLOYMENT_TARGET=11.0 cc' LIBFLAG='-bundle -undefined dynamic_lookup -all_load'"
        .. (" ZLIB_LIBDIR=%s/lib"):format(folder)
        .. (" ZLIB_INCDIR=%s/cross-include STB_INCDIR=%s/cross-include"):format(build, build),
    }, " && "))

    for module, needs in pairs({ core = "/opt/libz.dylib", sdl_core = "/opt/libSDL2.dylib" }) do
      local path = ("%s/tree/lib/lua/5.4/ssfx/%s.so"):format(folder, module)
      expect.contains(shell.must("llvm-objdump --macho --private-headers " .. path), "ARM64", "BUNDLE", needs)
      assert.same({ "_luaopen_ssfx_" .. module }, headers.symbols(path, "--extern-only --defined-only"))
    end
  end)
end)
