-- What the bundle's archive holds, and what its binaries ask of a system. `make test-bundle` runs this.
local expect = require("spec.support.expect")
local headers = require("spec.platforms.headers")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

describe("the bundle #packaging", function()
  local folder
  setup(function()
    folder = shell.folder()
    shell.must(("unzip -q build/ssfx-love-%s.zip -d %s"):format(ssfx.version, folder))
  end)

  local function binary(name)
    return folder .. "/ssfx/bin/ssfx-" .. name
  end

  it("is one folder, with five binaries and the licences of what is in them", function()
    local function list(path) return shell.must("ls -A " .. folder .. path .. " | xargs") end
    assert.equal("ssfx\n", list("/"))
    assert.equal(
      "ssfx-linux-arm64.so ssfx-linux-x64.so ssfx-macos-arm64.so ssfx-macos-x64.so ssfx-windows-x64.dll\n",
      list("/ssfx/bin")
    )
    for name, words in pairs({
      ssfx = "Permission is hereby granted",
      zlib = "Jean-loup Gailly",
      ["lua-cjson"] = "Mark Pulford",
      stb = "Sean Barrett",
      ["mingw-w64"] = "winpthreads",
    }) do
      expect.contains(shell.read(("%s/ssfx/licences/%s.txt"):format(folder, name)), words)
    end
  end)

  for name, machine in pairs({ ["linux-x64.so"] = "X86-64", ["linux-arm64.so"] = "AArch64" }) do
    it(name .. " needs only glibc 2.17 and Lua, and stays loaded", function()
      local elf = shell.must("llvm-readelf --file-header --dynamic " .. binary(name))
      expect.contains(elf, machine, "NODELETE")
      local glibc = "libc.so.6 libm.so.6 libpthread.so.0 ld-linux-x86-64.so.2 ld-linux-aarch64.so.1"
      headers.expectAmong(glibc, headers.matches(elf, "NEEDED[^[]*%[(.-)%]"))
      for _, symbol in ipairs(headers.symbols(binary(name), "--dynamic --undefined-only --no-weak")) do
        local version = tonumber(symbol:match("@GLIBC_2%.(%d+)"))
        assert(symbol:find("^luaL?_") or version and version <= 17, symbol)
      end
      assert.same(
        { "luaopen_ssfx_cjson", "luaopen_ssfx_core" },
        headers.symbols(binary(name), "--dynamic --defined-only")
      )
    end)
  end

  for name, words in pairs({
    ["macos-x64.so"] = { "X86_64", " 10.11\n" },
    -- Apple's processors load no unsigned code.
    ["macos-arm64.so"] = { "ARM64", " 11.0\n", "LC_CODE_SIGNATURE" },
  }) do
    it(name .. " needs only libSystem and Lua, by its headers", function()
      local commands = shell.must("llvm-objdump --macho --private-headers " .. binary(name))
      expect.contains(commands, table.unpack(words))
      assert.same({ "/usr/lib/libSystem.B.dylib" }, headers.matches(commands, "_LOAD_[%u_]*DYLIB.-name (%S+)"))
      local imports = shell.must("llvm-objdump --macho --bind --lazy-bind " .. binary(name))
      for _, import in ipairs(headers.matches(imports, "0x%x+[^\n]- (%S+ +%S+)\n")) do
        assert(import:find("^libSystem ") or import:find("^flat%-namespace +_luaL?_"), import)
      end
      local exports = shell.must("llvm-objdump --macho --exports-trie " .. binary(name))
      assert.same({ "luaopen_ssfx_cjson", "luaopen_ssfx_core" }, headers.matches(exports, "0x%x+ +_(%a%S*)"))
    end)
  end

  it("windows-x64.dll needs only Windows and LÖVE's lua51.dll", function()
    local imports, exports = headers.ofDll(binary("windows-x64.dll"))
    assert.same({ "KERNEL32.dll", "lua51.dll", "msvcrt.dll" }, imports)
    assert.same({ "luaopen_ssfx_cjson", "luaopen_ssfx_core" }, exports)
  end)

  local function instructions(name, pattern)
    local count = "llvm-objdump -d --no-show-raw-insn %s | { grep -cE %s || true; }"
    return tonumber(shell.must(count:format(binary(name), shell.quote("[[:space:]]" .. pattern))))
  end

  it("has AVX2 and AVX-512 kernels for each x86-64 system", function()
    for _, name in ipairs({ "linux-x64.so", "macos-x64.so", "windows-x64.dll" }) do
      assert.is_true(instructions(name, "vmulps.*%ymm") > 0 and instructions(name, "vmulps.*%zmm") > 0, name)
    end
  end)

  it("counts on no wide alignment of Windows' stack", function()
    assert.equal(0, instructions("windows-x64.dll", "vmov(ap|dqa).*(\\(.*%[yz]mm|%[yz]mm.*\\()"))
  end)

  it("fuses no multiply with an add on macOS, where the vertex hash cannot be run", function()
    assert.is_true(instructions("macos-arm64.so", "fmul") > 0)
    assert.equal(0, instructions("macos-arm64.so", "(fn?m(add|sub)|fml[as])"))
    assert.equal(0, instructions("macos-x64.so", "vfn?m(add|sub)"))
  end)
end)
