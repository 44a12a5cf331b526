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
---@field w integer
---@field h integer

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
---@field byId table<string, table>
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

---The path that a file means by `name`. An archive cannot follow "..", so for `read` that is done here.
---@param file string
---@param name string
---@return string
function Request:resolve(file, name)
  if name:match("^/") or name:match("^%a:/") then return name end
  local path = files.folder(file) .. name
  return self.read and name:find("./", 1, true) and files.normalize(path) or path
end

---Reads an image once, however many components share it.
---@param path string
---@return ssfx.load.Image
function Request:tryImage(path)
  local key = files.normalize(path)
  local image = self.imagesByPath[key]
  if image then return image end
  local bytes, failure, exists = self:readFile(path, limits.pngBytes)
  local w, h
  if bytes then
    w, h = core.internal.inspectPng(bytes)
    failure, exists = not w and h or nil, true
  end
  image = { path = path, failure = failure, exists = exists, number = #self.images + 1, w = w, h = h }
  image.bytes = w and bytes
  if w then self.images[image.number] = image end
  self.imagesByPath[key] = image
  return image
end

---@param path string
---@return ssfx.load.Image
function Request:image(path)
  local image = self:tryImage(path)
  if image.failure then problem.throw(image.failure, path) end
  return image
end

---@param image ssfx.load.Image
---@param x integer
---@param y integer
---@param w integer as it lies in the image
---@param h integer
---@param rotated? boolean
---@return integer cell
function Request:cell(image, x, y, w, h, rotated)
  self.cells[#self.cells + 1] = { image = image.number, x = x, y = y, w = w, h = h, rotated = rotated }
  return #self.cells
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
  if first then problem.throw("duplicate id: it is already defined in " .. first.file) end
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

---Adds a component that plays pictures in turn: at `fps`, or else for their own durations, or else at 30.
---@param file string
---@param id string
---@param pictures ssfx.load.Picture[]
---@param playback {fps: number?, loopMode: string?, expanded: boolean?} `expanded`: a ping-pong's way back is included
function Request:addFlipbook(file, id, pictures, playback)
  if playback.loopMode == "pingpong" and not playback.expanded then pictures = thereAndBack(pictures) end
  self:checkRoom(id, #pictures)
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
