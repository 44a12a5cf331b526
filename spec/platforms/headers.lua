-- Reads binaries of any system, with LLVM's tools.
local assert = require("luassert")
local shell = require("spec.support.shell")

local headers = {}

-- Sorted. There has to be one at least.
function headers.matches(text, pattern)
  local found = {}
  for match in text:gmatch(pattern) do
    found[#found + 1] = match
  end
  assert(#found > 0, ("no '%s' in: %s"):format(pattern, text))
  table.sort(found)
  return found
end

function headers.symbols(path, options)
  return headers.matches(shell.must(("llvm-nm --just-symbol-name %s %s"):format(options, path)), "%S+")
end

-- The libraries that it imports, and the names that it exports.
function headers.ofDll(path)
  return headers.matches(shell.must("llvm-readobj --coff-imports " .. path), "Name: (%S+)"),
    headers.matches(shell.must("llvm-readobj --coff-exports " .. path), "Name: (%S+)")
end

function headers.expectAmong(allowed, names)
  for _, name in ipairs(names) do
    assert((" " .. allowed .. " "):find(" " .. name .. " ", 1, true), name)
  end
end

return headers
