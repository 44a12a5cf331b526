-- ssfx view: every component playing in a window that follows the files, or on a contact sheet.
local Viewer = require("ssfx.cli.viewer")
local Watcher = require("ssfx.cli.watcher")
local art = require("ssfx.cli.art")
local card = require("ssfx.cli.card")
local files = require("ssfx.files")
local loader = require("ssfx.load")
local picture = require("ssfx.cli.picture")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local command = { summary = "Play every component in a window, and reload when a file is saved." }

local LOOK_SECONDS, FRAME_SECONDS = 0.15, 1 / 62
-- A sheet of this many cards is about 4096 px a side. More on one picture would be too large to open.
local CARDS_PER_SHEET, SHEET_MARGIN = 500, 4
-- Most effects are at their fullest about here, and blank at their start.
local POSE_AT = 0.35

---@param parser table
function command.configure(parser)
  art.configure(parser)
  parser:epilog("Keys: " .. Viewer.HELP .. ".")
  parser:option("-o --output", "Write a contact sheet instead. It needs no display."):argname("FILE")
  parser:option("--palette", "The preset to start in."):argname("PRESET"):convert(function(preset)
    if pcall(ssfx.setPalette, preset) then return preset end
    return nil, ("--palette: expected one of %s, found '%s'"):format(table.concat(ssfx.listPresets(), ", "), preset)
  end)
end

---@param path string
---@param ids string[]
---@param first integer
---@param count integer
local function writeSheet(path, ids, first, count)
  local cardW, cardH = card.size(1)
  local columns = math.min(count, math.ceil(math.sqrt(count * 1.5)))
  local width, height = columns * cardW + SHEET_MARGIN, math.ceil(count / columns) * cardH + SHEET_MARGIN
  picture.write(path, { width = width, height = height, filter = "nearest" }, function(screen)
    local batch = ssfx.newBatch()
    screen:clear("bg_deep")
    for i = 0, count - 1 do
      local component = assert(ssfx.getComponent(ids[first + i]))
      local left, top = SHEET_MARGIN + i % columns * cardW, SHEET_MARGIN + math.floor(i / columns) * cardH
      batch:clear()
      card.add(batch, component, component.duration * POSE_AT, left, top, 1)
      screen:draw(batch)
    end
  end)
end

---@param options table
---@return boolean
local function writeSheets(options)
  local isSound, ids = art.loadForOutput(options), ssfx.listComponents()
  local stem = files.folder(options.output) .. files.stem(options.output)
  for sheet = 1, math.ceil(#ids / CARDS_PER_SHEET) do
    local before = (sheet - 1) * CARDS_PER_SHEET
    local path = sheet == 1 and options.output or stem .. "-" .. sheet .. options.output:sub(#stem + 1)
    writeSheet(path, ids, before + 1, math.min(#ids - before, CARDS_PER_SHEET))
  end
  return isSound
end

---Hands the viewer what has loaded, and prints the problems that it did not have already.
---@param viewer ssfx.cli.Viewer
---@param verb string
---@param count integer
---@param problems ssfx.Problem[]
local function show(viewer, verb, count, problems)
  local known = {}
  for _, line in ipairs(viewer.problems) do
    known[line] = true
  end
  viewer.ids, viewer.problems = ssfx.listComponents(), {}
  for i, problem in ipairs(problems) do
    viewer.problems[i] = loader.describeProblem(problem)
    if not known[viewer.problems[i]] then terminal.complain(viewer.problems[i]) end
  end
  terminal.print(verb .. " " .. terminal.count(count, "component") .. ", " .. terminal.count(#problems, "problem"))
end

---@param options table
---@return boolean isSound when the window closed
local function runWindow(options)
  local sdl = require("ssfx.sdl")
  local screen, failure = sdl.open({ width = 1232, height = 720, title = "ssfx view", filter = "nearest" })
  screen = terminal.must(screen, picture.noWindow(failure) .. "; -o FILE writes a contact sheet")
  local viewer, watcher = Viewer.new(), Watcher.new()
  show(viewer, "loaded", art.load(options, function(path) return watcher:read(path) end))
  local last, lookedAt = sdl.time(), sdl.time()
  while viewer.open do
    local now, isStale = sdl.time(), false
    if now - lookedAt >= LOOK_SECONDS then lookedAt, isStale = now, watcher:look() end
    for event, key, y in screen.poll, screen do
      viewer:handle(event, key, y)
      isStale = isStale or (event == "keydown" and key == "r")
    end
    if isStale then
      watcher:forget()
      show(viewer, "reloaded", ssfx.reload())
    end
    viewer:update(now - last)
    viewer:draw(screen)
    screen:present()
    last = now
    sdl.sleep(math.max(0, now + FRAME_SECONDS - sdl.time()))
  end
  screen:close()
  return #viewer.problems == 0
end

---@param options table
---@return boolean
function command.run(options)
  return (options.output and writeSheets or runWindow)(options)
end

return command
