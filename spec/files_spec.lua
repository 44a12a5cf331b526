local expect = require("spec.support.expect")
local files = require("ssfx.files")
local games = require("spec.support.love")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local probe = require("probe")
local shell = require("spec.support.shell")

local function sorted(folder)
  local names = assert(files.list(folder))
  table.sort(names)
  return names
end

describe("ssfx.files", function()
  local folder
  before_each(function() folder = pack.save({ ["é 森/a.txt"] = "one\r\n\26two", empty = "" }) end)

  it("reads every byte up to the limit, and tells a missing file from a bad one", function()
    assert.equal("one\r\n\26two", files.read(folder .. "/é 森/a.txt", 9))
    assert.equal("", files.read(folder .. "/empty", 9))
    assert.same({ nil, files.tooLarge(8), true }, { files.read(folder .. "/é 森/a.txt", 8) })
    assert.same({ nil, "cannot be read: Is a directory", true }, { files.read(folder, 9) })
    assert.same({ nil, "cannot be read: No such file or directory", false }, { files.read(folder .. "/no", 9) })
    assert.is_false(select(3, files.read(folder .. "/empty/below", 9)))
  end)

  it("saves over a file, and leaves alone whatever has the name of its draft", function()
    shell.write(folder .. "/empty.1.tmp", "mine")
    assert.is_true(files.write(folder .. "/empty", "new"))
    assert.same({ "new", "mine" }, { shell.read(folder .. "/empty"), shell.read(folder .. "/empty.1.tmp") })
    assert.same({ "empty", "empty.1.tmp", "é 森" }, sorted(folder))
  end)

  it("leaves nothing behind when it cannot save", function()
    expect.contains(select(2, files.write(folder .. "/é 森", "x")), "é 森: cannot be written")
    expect.contains(select(2, files.write(folder .. "/no/a", "x")), "No such file")
    assert.same({ "empty", "é 森" }, sorted(folder))
  end)

  it("makes, renames and removes", function()
    assert.is_true(files.makeFolder(folder .. "/ü"))
    assert.is_nil((files.makeFolder(folder .. "/ü")))
    assert.is_true(files.rename(folder .. "/é 森/a.txt", folder .. "/empty"))
    assert.is_true(files.remove(folder .. "/é 森"))
    assert.is_nil((files.remove(folder .. "/empty\0other")))
    assert.same({ "empty", "ü" }, sorted(folder))
    assert.equal(9, files.info(folder .. "/empty").size)
    assert.is_nil((files.list(folder .. "/empty")))
  end)

  it("knows one file by any spelling", function()
    local info = files.info(folder .. "/empty")
    assert.same({ "file", "folder", false }, { info.kind, files.info(folder).kind, info.isLink })
    assert.near(os.time(), info.modified, 60)
    assert.equal(info.identity, files.info(folder .. "/é 森/../empty").identity)
    assert.not_equal(info.identity, files.info(folder .. "/é 森/a.txt").identity)
  end)

  it("knows it through links, and replaces a link instead of writing through it", function()
    shell.must("cd " .. folder .. " && ln empty hard && ln -s empty soft")
    local identity = files.info(folder .. "/empty").identity
    for name, isLink in pairs({ hard = false, soft = true }) do
      local info = files.info(folder .. "/" .. name)
      assert.same({ identity, isLink }, { info.identity, info.isLink })
      assert.is_true(files.write(folder .. "/" .. name, "new"))
    end
    assert.equal("", shell.read(folder .. "/empty"))
  end)

  it("does not wait for a pipe that it is asked to read, and writes into one", function()
    shell.must("mkfifo " .. folder .. "/pipe")
    assert.equal("", files.read(folder .. "/pipe", 9))
    local write = shell.luaCommand([[assert(require("ssfx.files").write("pipe", "through"))]])
    assert.equal("through", shell.must("cd " .. folder .. " && (" .. write .. " & timeout 60 cat pipe)"))
  end)

  it("leaks nothing when an allocation fails", function()
    local function work() return files.read(folder .. "/é 森/a.txt", 9) and files.list(folder) end
    collectgarbage()
    local blocks, failing = probe.liveBlocks(), 0
    repeat
      failing = failing + 1
      local ok, result = probe.watch(work, failing, failing + 1)
      if not ok then expect.contains(result, "memory") end
    until ok
    collectgarbage()
    assert.is_true(failing > 3)
    assert.equal(blocks, probe.liveBlocks())
  end)
end)

describe("in LÖVE #love, a path", function()
  it("is looked for inside the game, and then on disk", function()
    local red, green = pixels.solid(2, 2, "r"):png(), pixels.solid(3, 3, "g"):png()
    local game = pack.of({ { id = "packed" } })
    game["both.png"] = red
    game["main.lua"] = [[
      local ssfx = require("ssfx")
      for _, name in ipairs({ "both.png", "outside.png" }) do
        local file = assert(io.open(name, "wb"))
        file:write((love.filesystem.read("green")))
        file:close()
      end
      local sheet = { id = "loose", images = { "art/../both.png", "outside.png" } }
      print(ssfx.init({ dir = "./art", sheets = { sheet } }), ssfx.getComponent("packed").id)
      for _, path in ipairs({ "both.png", "art\\..\\both.png", "outside.png", "none.png" }) do
        print((select(2, ssfx.image.load(path))))
      end
      love.event.quit()]]
    game.green = green
    expect.contains(games.run(game), "2\tpacked\n2\n2\n3\nnone.png: cannot be read: No such file")
  end)
end)
