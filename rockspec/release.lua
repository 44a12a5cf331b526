-- Usage: release.lua VERSION URL ARCHIVE   Prints the development rockspec as that of a release.
local version, url, archive = ...

local file = assert(io.open("rockspec/ssfx-scm-1.rockspec"))
local source = ('source = { url = %q, file = %q, dir = "ssfx-%s" }'):format(url, archive, version)
local text = file:read("*a"):gsub('"scm%-1"', '"' .. version .. '-1"')
file:close()
io.write((text:gsub("%-%-[^\n]*\nsource = [^\n]*", function() return source end)))
