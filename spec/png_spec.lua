local expect = require("spec.support.expect")
local lfs = require("lfs")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local png = require("spec.support.png")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local GOOD = pixels.sketch("rg by"):png()
local ROWS = ("\0" .. ("\1\2\3\255"):rep(2)):rep(2)

describe("a PNG", function()
  it("of any kind in PngSuite decodes right", function()
    local folder = shell.shared("pngsuite")
    if not folder then return pending("needs ../shared") end
    local sheets, pages = {}, {}
    for name in lfs.dir(folder) do
      if name:match("%.png$") then
        sheets[#sheets + 1] = { id = name:sub(1, -5), images = { folder .. "/" .. name } }
      end
    end
    assert.same({ 161, {} }, { ssfx.init({ dir = false, sheets = sheets }) })
    for _, sheet in ipairs(sheets) do
      local frame = pixels.ofFrame(sheet.id, 0, pages)
      local expected = shell.read(folder .. "/" .. sheet.id .. ".rgba")
      assert.equal(#expected, #frame.bytes)
      assert(frame:difference(pixels.wrap(expected, frame.w, frame.h)) <= 1, sheet.id)
    end
  end)

  local function loadAs(bytes)
    local files = pack.of({ { id = "bad" }, { id = "good" } })
    files["art/body/bad.png"] = bytes
    local _, problems = pack.init(files)
    assert.same({ "good" }, ssfx.listComponents())
    ssfx.shutdown()
    return problems
  end

  for _, case in ipairs({
    { "missing", nil, "no such file" },
    { "empty", "", "empty" },
    { "a JPEG", "\255\216\255\224\0\16JFIF", "JPEG" },
    { "a Git LFS pointer", "version https://git-lfs.example/spec/v1", "Git LFS" },
    { "of the wrong size", pixels.solid(3, 2, "r"):png(), "expected 2x2", "found 3x2" },
    { "short of pixels", png.file({ w = 2, h = 2, rows = "\0\1" }), "damaged" },
    { "not deflate inside", png.file({ w = 2, h = 2, deflated = "\120\156\255\255\255" }), "damaged" },
    { "a zip bomb", png.file({ w = 2, h = 2, rows = ("\0"):rep(5e6) }), "more data than its size needs" },
    { "of an invalid depth", png.file({ w = 2, h = 2, depth = 4, rows = ROWS }), "depth" },
    { "of a later standard", png.file({ w = 2, h = 2, rows = ROWS, before = png.chunk("XYZW", "") }), "critical" },
    { "animated", png.file({ w = 2, h = 2, rows = ROWS, before = png.chunk("acTL", "\0\0\0\7\0\0\0\0") }),
      "APNG", "7 frames" },
    { "packed by Xcode", GOOD:sub(1, 8) .. png.chunk("CgBI", "\80\0\32\6") .. GOOD:sub(9), "CgBI" },
    { "an Aseprite file", "\0\1\0\0\224\165\1\0", "an Aseprite file" },
  }) do
    it("that is " .. case[1] .. " costs only its component", function()
      expect.oneProblem(loadAs(case[2]), "bad", "art/body/bad.png", case[3], case[4])
    end)
  end

  it("that is cut off at any byte says so", function()
    for length = 1, #GOOD - 1 do
      expect.oneProblem(loadAs(GOOD:sub(1, length)), "bad", "bad.png", "cut off")
    end
  end)

  it("with any one byte changed is refused", function()
    for at = 1, #GOOD do
      local changed = GOOD:sub(1, at - 1) .. string.char((GOOD:byte(at) + 1) % 256) .. GOOD:sub(at + 1)
      expect.oneProblem(loadAs(changed), "bad", "bad.png", "PNG")
    end
  end)

  it("with an empty first IDAT, padded data and bytes after its end loads", function()
    local odd = png.file({ w = 2, h = 2, before = png.chunk("IDAT", ""), rows = ROWS .. "\0\0\0" })
    local files = { ["a.png"] = odd .. "trailing" }
    assert.equal(1, (pack.init(files, { sheets = { { id = "a", images = { "a.png" } } } })))
    assert.equal("\1\2\3\255", pixels.ofFrame("a", 0):texel(1, 1))
  end)

  -- The pixels are what libpng 1.6 gives.
  local PALETTE, INDICES = png.chunk("PLTE", "\255\0\0\0\255\0"), "\0\0\1\0\0\9"
  local function damaged(chunk) return chunk:sub(1, -5) .. "crc!" end
  for name, case in pairs({
    ["a bad checksum in an ancillary chunk"] = { 3, PALETTE .. damaged(png.chunk("tEXt", "a\0b")), "rg rk" },
    ["an index past the palette"] = { 3, PALETTE .. png.chunk("tRNS", "\0"), ".g .k" },
    ["a damaged tRNS"] = { 3, PALETTE .. damaged(png.chunk("tRNS", "\0")), "rg rk" },
    ["a tRNS longer than the palette"] = { 3, PALETTE .. png.chunk("tRNS", "\0\0\0"), "rg rk" },
    ["a tRNS before the palette"] = { 3, png.chunk("tRNS", "\0") .. PALETTE, "rg rk" },
    ["an animation of one frame"] = { 3, PALETTE .. png.chunk("acTL", "\0\0\0\1\0\0\0\0"), "rg rk" },
    ["tRNS on RGBA"] = { 6, png.chunk("tRNS", "\0\255\0\0\0\0"), "rg rg" },
    ["an invalid palette that it does not need"] = { 6, png.chunk("PLTE", "ab"), "rg rg" },
  }) do
    it("with " .. name .. " loads", function()
      local rows = case[1] == 3 and INDICES or ("\0" .. pixels.sketch("rg").bytes):rep(2)
      local files = { ["a.png"] = png.file({ w = 2, h = 2, type = case[1], before = case[2], rows = rows }) }
      assert.same({ 1, {}, {} }, { pack.init(files, { sheets = { { id = "a", images = { "a.png" } } } }) })
      assert.equal(case[3], pixels.ofCanvas("a", 0):sketch())
    end)
  end

  it("is saved whole or not at all", function()
    local folder = shell.folder()
    assert.is_true(ssfx.image.save(folder .. "/é %s.png", 2, 2, pixels.sketch("r. by").bytes))
    assert.equal("r. by", pixels.load(folder .. "/é %s.png"):sketch())
    lfs.mkdir(folder .. "/taken")
    for _, path in ipairs({ folder .. "/taken", folder .. "/none/a.png" }) do
      local ok, message = ssfx.image.save(path, 1, 1, "abcd")
      assert.is_nil(ok)
      expect.contains(message, path)
    end
    assert.equal("2\n", shell.must("ls -A " .. shell.quote(folder) .. " | wc -l"))
  end)
end)
