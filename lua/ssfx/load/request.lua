-- What one load asks of the core: images, cells of those images, and components. Every reader fills it the same way.
local check = require("ssfx.check")
local core = require("ssfx.core")
local files = require("ssfx.files")
local problem = require("ssfx.load.problem")

local limits = core.limits
local MAX_PROBLEMS = limits.components

---@class ssfx.load.Image
---@field path string
---@field failure? string then it has none of the fields below
---@field exists? boolean
---@field number integer
---@field bytes? string
---@field aseprite? {durations: integer[], frameTags: table[], pivots: table[]} if it is an Aseprite file
---@field blank? integer a cell with nothing in it
---@field w integer
---@field h integer

---A part of an image, as it lies there.
---@class ssfx.load.Box
---@field x integer
---@field y integer
---@field w integer
---@field h integer
---@field rotated? boolean
---@field left? integer where it goes, as a layer of a stack
---@field top? integer
---@field mode? string

---A frame as a tool exported it: a cell of an image, and where that lies on the frame's canvas.
---@class ssfx.load.Picture
---@field cell integer
---@field left number
---@field top number
---@field width integer
---@field height integer
---@field pivotX number
---@field pivotY number
---@field milliseconds? number

---@class ssfx.load.Request
---@field read? function
---@field images ssfx.load.Image[]
---@field cells table[]
---@field components table[]
---@field problems ssfx.Problem[]
---@field imagesByPath table<string, ssfx.load.Image>
---@field pagesRead table<string, string> the prefix under which each further page of a multipack was loaded
---@field byId table<string, table>
---@field isBundled? boolean what is being read is the bundled pack, which gives way to a game's own ids
---@field stepCount integer
---@field problemsLeft integer
---@field trim? boolean
---@field pageSize integer
---@field threads integer
local Request = {}
Request.__index = Request

---@param options ssfx.InitOptions
---@return ssfx.load.Request
function Request.new(options)
  return setmetatable({
    read = options.read,
    trim = options.trim,
    pageSize = options.pageSize or 4096,
    threads = options.threads or 0,
    images = {},
    cells = {},
    components = {},
    problems = {},
    imagesByPath = {},
    pagesRead = {},
    byId = {},
    stepCount = 0,
    problemsLeft = MAX_PROBLEMS,
  }, Request)
end

---@param path string
---@param limit integer
---@return string? bytes
---@return string? message
---@return boolean? exists
function Request:readFile(path, limit)
  if not self.read then return files.read(path, limit) end
  local bytes, message, exists = self.read(path)
  if not bytes then return nil, "cannot be read: " .. tostring(message or "no such file"), exists == true end
  check.argument("the result of read", check.string, bytes)
  if #bytes > limit then return nil, files.tooLarge(limit), true end
  return bytes
end

---@param path string
---@param bytes string
---@param isAseprite? boolean rather than a PNG
---@return ssfx.load.Image
function Request:addImage(path, bytes, isAseprite)
  local image = { path = path, exists = true, number = #self.images + 1, bytes = bytes }
  if isAseprite then
    image.aseprite, image.failure = core.internal.inspectAseprite(bytes)
    if image.aseprite then image.w, image.h = image.aseprite.w, image.aseprite.h end
  else
    image.w, image.h = core.internal.inspectPng(bytes)
    image.failure = not image.w and image.h or nil
  end
  if image.failure then image.bytes = nil else self.images[image.number] = image end
  return image
end

---Reads an image once, however many components share it.
---@param path string
---@param isAseprite? boolean
---@return ssfx.load.Image
function Request:tryImage(path, isAseprite)
  local key = (isAseprite and "aseprite " or "png ") .. files.normalize(path)
  if not self.imagesByPath[key] then
    local bytes, failure, exists = self:readFile(path, limits.pngBytes)
    self.imagesByPath[key] = bytes and self:addImage(path, bytes, isAseprite)
      or { path = path, failure = failure, exists = exists }
  end
  return self.imagesByPath[key]
end

---@param path string
---@param isAseprite? boolean
---@return ssfx.load.Image
function Request:image(path, isAseprite)
  local image = self:tryImage(path, isAseprite)
  if image.failure then problem.throw(image.failure, path) end
  return image
end

---@param image ssfx.load.Image
---@param cell table a box of a PNG, or {frame} of an Aseprite file. The request keeps it.
---@return integer cell
function Request:cell(image, cell)
  cell.image, self.cells[#self.cells + 1] = image.number, cell
  return #self.cells
end

---A cell that is painted from boxes of an image, bottom first. With none it is blank.
---@param image ssfx.load.Image
---@param w integer
---@param h integer
---@param layers ssfx.load.Box[]
---@return integer cell
function Request:stack(image, w, h, layers)
  return self:cell(image, { x = 0, y = 0, w = w, h = h, layers = layers })
end

---Runs `work(...)`, and records the problem that it throws.
---@param file string
---@param id? string
---@param work function
function Request:attempt(file, id, work, ...)
  if self.problemsLeft < 0 then return end
  local thrown = problem.catch(work, ...)
  if not thrown then return end
  self.problemsLeft = self.problemsLeft - 1
  if self.problemsLeft < 0 then
    thrown.message = ("too many problems: the limit is %d, so the rest is not read"):format(MAX_PROBLEMS)
  end
  self.problems[#self.problems + 1] = { file = thrown.file or file, id = id, message = thrown.message }
end

---Each manifest and each entry of `sheets` has its own allowance of problems.
function Request:beginSource()
  self.problemsLeft = MAX_PROBLEMS
end

---Throws unless there is room for a component of this id with this many steps.
---@param id string
---@param steps number
function Request:checkRoom(id, steps)
  problem.expect("id", check.name, id)
  local first = self.byId[id]
  if first and first.isBundled == self.isBundled then
    problem.throw("duplicate id: it is already defined in " .. first.file)
  end
  if #self.components == limits.components then
    problem.throw(("too many components: the limit is %d"):format(limits.components))
  elseif steps > limits.steps then
    problem.throw(("%.0f steps: the limit is %d"):format(steps, limits.steps))
  elseif self.stepCount + steps > limits.totalSteps then
    problem.throw(("too many steps in all components: the limit is %d"):format(limits.totalSteps))
  end
end

---Call checkRoom first. src/bind/request.c reads the fields.
---@param component table
function Request:add(component)
  if self.isBundled and self.byId[component.id] then return end
  component.isBundled = self.isBundled
  self.stepCount = self.stepCount + (component.frameCount or #component.steps)
  self.components[#self.components + 1] = component
  self.byId[component.id] = component
end

---@param pictures ssfx.load.Picture[]
---@return ssfx.load.Picture[]
local function thereAndBack(pictures)
  local both, count = {}, #pictures
  for step = 1, math.max(2 * count - 2, 1) do
    both[step] = pictures[step <= count and step or 2 * count - step]
  end
  return both
end

---@param pictures ssfx.load.Picture[] which other components may share
---@param pivot ssfx.Point
---@return ssfx.load.Picture[]
local function withPivot(pictures, pivot)
  local moved = {}
  for step, picture in ipairs(pictures) do
    moved[step] = setmetatable({ pivotX = pivot.x, pivotY = pivot.y }, { __index = picture })
  end
  return moved
end

---Adds a component that plays pictures in turn: at `fps`, or else for their own durations, or else at 30.
---@param file string
---@param id string
---@param pictures ssfx.load.Picture[]
---@param playback ssfx.load.Playback
function Request:addFlipbook(file, id, pictures, playback)
  if playback.loopMode == "pingpong" and not playback.expanded then pictures = thereAndBack(pictures) end
  self:checkRoom(id, #pictures)
  if playback.pivot then pictures = withPivot(pictures, playback.pivot) end
  local first, even, width, height = pictures[1], true, 1, 1
  for _, picture in ipairs(pictures) do
    even = even and picture.milliseconds == first.milliseconds
    if picture.width > width then width = picture.width end
    if picture.height > height then height = picture.height end
  end
  self:add({
    file = file,
    id = id,
    category = "sheet",
    loopMode = playback.loopMode or "loop",
    fps = playback.fps or (even and (first.milliseconds and 1000 / first.milliseconds or 30) or nil),
    pivotX = first.pivotX,
    pivotY = first.pivotY,
    width = width,
    height = height,
    steps = pictures,
  })
end

return Request
