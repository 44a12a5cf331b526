-- ssfx view: components and effects playing in a window that follows the files, or as pictures.
local EffectsFile = require("ssfx.cli.effects_file")
local Sources = require("ssfx.cli.sources")
local Take = require("ssfx.cli.take")
local Viewer = require("ssfx.cli.viewer")
local Watcher = require("ssfx.cli.watcher")
local art = require("ssfx.cli.art")
local card = require("ssfx.cli.card")
local check = require("ssfx.check")
local filmstrip = require("ssfx.cli.filmstrip")
local loader = require("ssfx.load")
local picture = require("ssfx.cli.picture")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local command = { summary = "Play art or a Lua file of effects in a window, and reload when a file is saved." }

local LOOK_SECONDS, FRAME_SECONDS = 0.15, 1 / 62
-- A sheet of this many cards is about 4096 px a side. More on one picture would be too large to open.
local CARDS_PER_SHEET, SHEET_MARGIN = 500, 4
-- Most effects are at their fullest about here, and blank at their start.
local POSE_AT = 0.35

---@alias ssfx.cli.Shown {ids: string[], takes: ssfx.cli.Take[], problems: ssfx.Problem[]}

---@param parser table
function command.configure(parser)
  art.configure(parser, "*")
  parser:epilog("ART may instead be one Lua file that returns a table of names to styles and weapons. With none, it "
    .. "shows the bundled pack and the ready effects.\n\nKeys: " .. Viewer.HELP .. ".")
  parser:option("-o --output", "Write a contact sheet or filmstrips instead. It needs no display."):argname("FILE")
  parser:option("--only", "Show only this effect or component. It may be repeated."):argname("NAME"):count("*")
  parser:option("--filter", "Default: nearest for ART, linear for effects."):choices({ "linear", "nearest" })
  parser:option("--palette", "The preset to start in."):argname("PRESET"):convert(function(preset)
    if pcall(ssfx.setPalette, preset) then return preset end
    return nil, ("--palette: expected one of %s, found '%s'"):format(table.concat(ssfx.listPresets(), ", "), preset)
  end)
end

---@param path string
---@return boolean
local function isLua(path)
  return path:lower():find("%.lua$") ~= nil
end

---@param options table
---@return string?
function command.misuse(options)
  for _, path in ipairs(options.art) do
    if isLua(path) and #options.art > 1 then return "a Lua file comes alone: it names its art under `art`" end
  end
end

---@return ssfx.cli.Take[]
local function readyEffects()
  local takes = {}
  for _, group in ipairs({ "styles", "weapons" }) do
    for _, name in ipairs(check.sortedKeys(ssfx[group])) do
      takes[#takes + 1] = Take.new(group .. "." .. name, ssfx[group][name])
    end
  end
  return takes
end

---@param options table
---@param watcher ssfx.cli.Watcher
---@return fun(): ssfx.cli.Shown load which reloads when it is called again
local function loaderOfAll(options, watcher)
  local first = options.art[1]
  local function read(path) return watcher:read(path) end
  if first and isLua(first) then
    local file = EffectsFile.new(first, read, { trim = options.trim, pageSize = options.page_size })
    return function()
      local takes, problems = file:load()
      return { ids = {}, takes = takes, problems = problems }
    end
  end
  local loaded
  return function()
    local sources = Sources.find(first and options.art or { ssfx.bundledDir })
    for _, folder in ipairs(sources.folders) do
      watcher:watchFolder(folder)
    end
    local problems
    -- Only a reload keeps the last good frames, and only init takes in new art.
    if loaded and not sources:addsTo(loaded) then
      problems = art.problems(sources, select(2, ssfx.reload()))
    else
      ssfx.shutdown()
      loaded, problems = sources, art.load(sources, options, read)
    end
    return { ids = ssfx.listComponents(), takes = first and {} or readyEffects(), problems = problems }
  end
end

---@param all ssfx.cli.Shown
---@param names string[]
---@return ssfx.cli.Shown
local function only(all, names)
  if not names[1] then return all end
  local shown, byName = { ids = {}, takes = {}, problems = all.problems }, {}
  for _, take in ipairs(all.takes) do
    byName[take.name] = take
  end
  for _, name in ipairs(names) do
    if byName[name] then
      table.insert(shown.takes, byName[name])
    elseif all.ids[1] and ssfx.getComponent(name) then
      table.insert(shown.ids, name)
    else
      table.insert(shown.problems, { file = "--only", id = name, message = "nothing of that name has loaded" })
    end
  end
  return shown
end

---@param ids string[]
---@param first integer
---@param filter string
---@return ssfx.cli.Picture
local function contactSheet(ids, first, filter)
  local count, cardW, cardH = math.min(#ids - first + 1, CARDS_PER_SHEET), card.size(1)
  local columns = math.min(count, math.ceil(math.sqrt(count * 1.5)))
  local width, height = columns * cardW + SHEET_MARGIN, math.ceil(count / columns) * cardH + SHEET_MARGIN
  local function draw(screen)
    local batch = ssfx.newBatch()
    screen:clear("bg_deep")
    for i = 0, count - 1 do
      local component = assert(ssfx.getComponent(ids[first + i]))
      local left, top = SHEET_MARGIN + i % columns * cardW, SHEET_MARGIN + math.floor(i / columns) * cardH
      batch:clear()
      card.add(batch, component, component.duration * POSE_AT, left, top, 1)
      screen:draw(batch)
    end
  end
  return { width = width, height = height, filter = filter, draw = draw }
end

---@param options table
---@param noun string
---@return boolean
local function writePictures(options, noun)
  local shown, pictures = only(loaderOfAll(options, Watcher.new())(), options.only), {}
  art.reportForOutput(shown.problems, #shown.ids + #shown.takes, noun)
  for first = 1, #shown.ids, CARDS_PER_SHEET do
    pictures[#pictures + 1] = contactSheet(shown.ids, first, options.filter)
  end
  for _, page in ipairs(filmstrip.pages(shown.takes, options.filter)) do
    pictures[#pictures + 1] = page
  end
  picture.writeSeries(options.output, pictures)
  return #shown.problems == 0
end

---Hands the viewer what has loaded, and prints the problems that it did not have already.
---@param viewer ssfx.cli.Viewer
---@param verb string
---@param shown ssfx.cli.Shown
local function show(viewer, verb, shown)
  local known, lines = {}, {}
  for _, line in ipairs(viewer.problems) do
    known[line] = true
  end
  for i, problem in ipairs(shown.problems) do
    lines[i] = loader.describeProblem(problem)
    if not known[lines[i]] then terminal.complain(lines[i]) end
  end
  viewer:show(shown.ids, shown.takes, lines)
  terminal.print(verb .. " " .. viewer:summary())
end

---@param options table
---@param noun string
---@return boolean isSound when the window closed
local function runWindow(options, noun)
  local sdl = require("ssfx.sdl")
  local screen, failure = sdl.open({ width = 1232, height = 720, title = "ssfx view", filter = options.filter })
  screen = terminal.must(screen, picture.noWindow(failure) .. "; -o FILE writes a picture")
  local viewer, watcher = Viewer.new(noun), Watcher.new()
  local load = loaderOfAll(options, watcher)
  show(viewer, "loaded", only(load(), options.only))
  local last, lookedAt = sdl.time(), sdl.time()
  while viewer.open do
    local now, isStale = sdl.time(), false
    if now - lookedAt >= LOOK_SECONDS then lookedAt, isStale = now, watcher:look() end
    viewer:update(now - last)
    for event, key, y in screen.poll, screen do
      viewer:handle(event, key, y)
      isStale = isStale or (event == "keydown" and key == "r")
    end
    if isStale then
      watcher:forget()
      show(viewer, "reloaded", only(load(), options.only))
      now = sdl.time()
    end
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
  local isArt = options.art[1] and not isLua(options.art[1])
  options.filter = options.filter or (isArt and "nearest" or "linear")
  return (options.output and writePictures or runWindow)(options, isArt and "component" or "effect")
end

return command
