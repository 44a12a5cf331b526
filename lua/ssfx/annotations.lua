---@meta ssfx.annotations
-- LuaCATS definitions of the whole module, for editors. Units are seconds, pixels and radians.

---@alias ssfx.Slot "shadow"|"midtone"|"bg_deep"|"bg_haze"|"bg_star"|"terrain_base"|"terrain_edge"
---@alias ssfx.LoopMode "oneshot"|"loop"|"parameterized"|"pingpong"
---@alias ssfx.Blend "alpha"|"add"
---@alias ssfx.Filter "linear"|"nearest"
---A slot name, "#rrggbb", {r, g, b[, a]} or {name, a}.
---@alias ssfx.Color ssfx.Slot|string|(number|string)[]
---A number, or {min, max} for a random one.
---@alias ssfx.Range number|number[]
---@alias ssfx.Handle integer

---@class ssfx.Point
---@field x number
---@field y number

---@class ssfx.Palette
---@field id string
---@field displayName string
---@field temperature number
---@field brightness number
---@field saturation number
---@field hue_bias? number
---@field shadow string
---@field midtone string
---@field bg_deep string
---@field bg_haze string
---@field bg_star string
---@field terrain_base string
---@field terrain_edge string

---@class ssfx.PresetOptions
---@field id string
---@field displayName? string
---@field temperature number 0..1: the hue, from blue through violet to red
---@field brightness number 0..1
---@field saturation number 0..1
---@field hue_bias? number degrees; replaces the hue
---@field overrides? table<ssfx.Slot, string> "#rrggbb" for single slots

---@class ssfx.Problem
---@field file string
---@field id? string
---@field message string

---@class ssfx.Component
---@field id string
---@field category string
---@field frameCount integer
---@field fps number
---@field duration number
---@field loopMode ssfx.LoopMode
---@field pivot ssfx.Point
---@field width integer
---@field height integer
---@field tileSize? integer
---@field gridCols? integer
---@field gridRows? integer
---@field region? string

---@class ssfx.Region
---@field name string
---@field page integer
---@field x integer
---@field y integer
---@field w integer
---@field h integer
---@field u0 number
---@field v0 number
---@field u1 number
---@field v1 number

---@class ssfx.SheetAnimation
---@field frames? (integer|string)[] a grid's cells and ranges, such as {1, 2, "5-8"}
---@field row? integer of a grid, along which `frames` then counts
---@field col? integer
---@field durations? number|table<integer|string, number> a grid's seconds: for all steps, or by step or range of steps
---@field fps? number
---@field loopMode? ssfx.LoopMode
---@field pivot? ssfx.Point|number[]

---A file (`file`), a grid (`image`) or one PNG per frame (`images`).
---@class ssfx.Sheet
---@field file? string an Aseprite file, or Aseprite or TexturePacker JSON
---@field id? string for a file, the prefix of its ids; by default the file's name
---@field image? string a grid's PNG, or an export's if it is kept elsewhere
---@field cols? integer
---@field rows? integer
---@field cellWidth? integer
---@field cellHeight? integer
---@field margin? integer|ssfx.Point|number[]
---@field spacing? integer|ssfx.Point|number[]
---@field frameCount? integer
---@field images? string[]
---@field fps? number
---@field loopMode? ssfx.LoopMode
---@field pivot? ssfx.Point|number[]
---@field animations? table<string, ssfx.SheetAnimation>

---@class ssfx.InitOptions
---@field dir? string|string[]|false manifest folders; by default the bundled pack
---@field sheets? (string|ssfx.Sheet)[]
---@field trim? boolean keep only the visible pixels that sprites draw
---@field pageSize? integer the largest side of a page, a power of two; 4096 by default
---@field threads? integer the most threads that decode; by default one for each core
---@field read? fun(path: string): string?, string?, boolean? bytes; or nil, a message and true if the file exists
---@field progress? fun(done: integer, total: integer)
---@field warn? fun(problem: ssfx.Problem)

---@class ssfx.BatchOptions
---@field capacity? integer 4096 by default
---@field blend? ssfx.Blend
---@field sort? "none"|"y"

---@class ssfx.EffectsOptions
---@field capacity? integer 65,536 by default
---@field seed? number

---@class ssfx.TargetsOptions
---@field capacity? integer 65,536 by default

---@class ssfx.Area
---@field shape "box"|"ellipse"|"normal"
---@field w number the full width, or a cloud's deviation
---@field h number
---@field angle? number
---@field edge? boolean keep to the outline
---@field outward? boolean aim from the centre

---@class ssfx.Wander
---@field pixels number
---@field hertz number

---From 2 to 16 stops.
---@class ssfx.Curve
---@field [integer] number|ssfx.Color
---@field at? number[] the share of life at each stop
---@field ease? "linear"|"in"|"out"|"smooth"

---@class ssfx.OverLife
---@field alpha? ssfx.Curve
---@field scale? ssfx.Curve
---@field color? ssfx.Curve

---A component id, a style, or a table of a style's keys.
---@alias ssfx.StyleLike string|ssfx.Style|ssfx.StyleOptions

---Its list entries are its parts.
---@class ssfx.StyleOptions
---@field [integer] ssfx.StyleLike
---@field base? ssfx.StyleLike copied, with its parts but not its timing
---@field component? string|false without one it is invisible
---@field blend? ssfx.Blend
---@field layer? integer -8 to 8
---@field color? ssfx.Color
---@field colors? ssfx.Color[] each effect takes one
---@field endColor? ssfx.Color
---@field alpha? ssfx.Range
---@field endAlpha? ssfx.Range
---@field scale? ssfx.Range
---@field endScale? ssfx.Range
---@field overLife? ssfx.OverLife
---@field life? ssfx.Range
---@field rate? ssfx.Range|"life" playback speed
---@field phase? ssfx.Range where in its first play it starts, 0..1
---@field loopFrom? integer
---@field crossfade? boolean
---@field offset? number[] {x, y}, turned with the given angle
---@field area? ssfx.Area
---@field angle? ssfx.Range added to the direction in which it is sent
---@field spread? number the width of the random cone around that
---@field speed? ssfx.Range
---@field inherit? number the share of its parent's velocity that it starts with
---@field drag? ssfx.Range velocity falls by exp(-drag * t)
---@field gravity? ssfx.Range[] {x, y}
---@field accel? ssfx.Range along its heading
---@field turn? ssfx.Range radians a second by which its path curves
---@field radial? ssfx.Range away from the place that it was given
---@field tangent? ssfx.Range clockwise around that place
---@field wander? ssfx.Wander
---@field facing? number the angle at which the art points
---@field align? "birth"|"path"|"none"
---@field rotation? ssfx.Range added to the art's turn
---@field spin? ssfx.Range
---@field stretch? number it lengthens by the distance that it covers in these seconds
---@field aspect? ssfx.Range multiplies the art's thickness
---@field count? ssfx.Range effects made each time
---@field even? boolean they divide the spread evenly
---@field delay? ssfx.Range|"end"
---@field every? number seconds
---@field spacing? number pixels of the parent's path
---@field duration? number
---@field follow? boolean it moves in its parent's frame, and ends with it
---@field prewarm? number
---@field ribbon? boolean its births join into one strip
---@field tile? boolean
---@field scroll? number pixels a second
---@field caps? (string|false)[] {startId, endId}
---@field jitter? number pixels by which lightning strays
---@field forks? integer
---@field glyphs? string the characters that the component's frames show

---@class ssfx.WeaponOptions
---@field base? ssfx.Weapon
---@field muzzle? ssfx.StyleLike|false
---@field body? ssfx.StyleLike required, unless there is a base
---@field trail? ssfx.StyleLike|false
---@field trailSpacing? number 12 by default
---@field impact? ssfx.StyleLike|false
---@field persistent? ssfx.StyleLike|false
---@field targets? ssfx.Targets|false the set that its bodies strike
---@field radius? number
---@field tag? number comes with each hit
---@field pierce? number targets passed through before it ends
---@field rehit? number seconds before a body can strike the same id again
---@field homing? number radians a second
---@field homingRange? number
---@field explodes? boolean the end of its life is a hit

---@class ssfx.Style: userdata
---@class ssfx.Weapon: userdata

---@class ssfx.Weapons
---@field rifle ssfx.Weapon
---@field shotgun ssfx.Weapon
---@field pellet ssfx.Weapon a shotgun with no flash
---@field plasma ssfx.Weapon
---@field missile ssfx.Weapon
---@field beam ssfx.Weapon stretch its body with `span`
---@field flamethrower ssfx.Weapon
---@field aura ssfx.Weapon lasts until stopped
---@field chainLightning ssfx.Weapon give it `targets`
---@field blades ssfx.Weapon attach its body to their owner
---@field grenade ssfx.Weapon

---@class ssfx.Styles
---@field explosionSmall ssfx.Style
---@field explosion ssfx.Style
---@field explosionLarge ssfx.Style
---@field shockwave ssfx.Style
---@field sparks ssfx.Style
---@field debris ssfx.Style
---@field dust ssfx.Style
---@field blood ssfx.Style
---@field splash ssfx.Style
---@field slash ssfx.Style
---@field fire ssfx.Style
---@field smoke ssfx.Style
---@field exhaust ssfx.Style
---@field poison ssfx.Style
---@field rain ssfx.Style
---@field snow ssfx.Style
---@field lightning ssfx.Style stretch it with `span`
---@field laser ssfx.Style stretch it with `span`
---@field trail ssfx.Style lead it with `move`
---@field chargeUp ssfx.Style
---@field heal ssfx.Style
---@field frost ssfx.Style
---@field portal ssfx.Style
---@field shield ssfx.Style
---@field teleport ssfx.Style
---@field pickup ssfx.Style
---@field sparkle ssfx.Style
---@field levelUp ssfx.Style
---@field confetti ssfx.Style
---@field firework ssfx.Style
---@field damageNumber ssfx.Style for `text`
---@field criticalNumber ssfx.Style for `text`

---@class ssfx
---@field version string
---@field bundledDir string
---@field atlas ssfx.atlas
---@field image ssfx.image
---@field styles ssfx.Styles
---@field weapons ssfx.Weapons
local ssfx = {}

---@param presetId string
function ssfx.setPalette(presetId) end

---Activates entry `floor(seed) % n + 1` of the biome's presets.
---@param biomeId string
---@param seed? number
---@return string presetId
function ssfx.setBiome(biomeId, seed) end

---Activates a mix of two presets. With a nil `fromId`, it starts from what was active when this blend began.
---@param fromId string?
---@param toId string
---@param t number 0..1
function ssfx.blendPalette(fromId, toId, t) end

---@param slot ssfx.Slot
---@return string hex
function ssfx.resolveSlot(slot) end

---@param slot ssfx.Slot
---@return number r, number g, number b
function ssfx.slotColor(slot) end

---The same table until the revision moves.
---@return ssfx.Palette
function ssfx.getPalette() end

---@return integer
function ssfx.getPaletteRevision() end

---@param preset ssfx.PresetOptions
function ssfx.definePreset(preset) end

---@param biomeId string
---@param presets string[]
function ssfx.defineBiome(biomeId, presets) end

---@return string[]
function ssfx.listPresets() end

---@return string[]
function ssfx.listBiomes() end

---@return ssfx.Slot[]
function ssfx.listSlots() end

---@param L number
---@param C number
---@param hueDegrees number
---@return string hex
function ssfx.oklch(L, C, hueDegrees) end

---Loads all art, once. Bad art never raises.
---@param options? ssfx.InitOptions
---@return integer count, ssfx.Problem[] problems
function ssfx.init(options) end

---Reads the same sources again. Broken art keeps its last good frames.
---@return integer count, ssfx.Problem[] problems
function ssfx.reload() end

---Frees the art, and empties batches and pools. The palette stays.
function ssfx.shutdown() end

---@param id string
---@return ssfx.Component?
function ssfx.getComponent(id) end

---The frame shown `t` seconds in, pulled in by half a texel; nil if the id is not loaded.
---@param id string
---@param t number
---@return number u0, number v0, number u1, number v1, integer page
function ssfx.frameRegion(id, t) end

---Where that frame's pixels go, relative to the pivot; nil if the id is not loaded.
---@param id string
---@param t number
---@return number x, number y, integer w, integer h
function ssfx.frameQuad(id, t) end

---@param id string
---@param t number
---@return integer?
function ssfx.frameIndex(id, t) end

---@return integer
function ssfx.getComponentCount() end

---@return string[]
function ssfx.listComponents() end

---@return integer
function ssfx.getArtRevision() end

---Makes a component with the frames, timing and alpha of `fromId`. Each pixel's lightness picks among the colours.
---@param id string
---@param fromId string
---@param colours ssfx.Color[] 1 to 16, darkest first; slots follow the palette
function ssfx.recolor(id, fromId, colours) end

---@param options? ssfx.BatchOptions
---@return ssfx.Batch
function ssfx.newBatch(options) end

---@param style ssfx.StyleOptions
---@return ssfx.Style
function ssfx.newStyle(style) end

---@param weapon ssfx.WeaponOptions
---@return ssfx.Weapon
function ssfx.newWeapon(weapon) end

---@param options? ssfx.EffectsOptions
---@return ssfx.Effects
function ssfx.newEffects(options) end

---@param options? ssfx.TargetsOptions
---@return ssfx.Targets
function ssfx.newTargets(options) end

---@class ssfx.atlas
local atlas = {}

---A transparent region that stays where it is.
---@param name string
---@param w integer
---@param h integer
---@return ssfx.Region
function atlas.reserve(name, w, h) end

---@param name string
---@param rgbaBytes string
function atlas.patch(name, rgbaBytes) end

---@param name string
---@param path string
---@return true? ok, string? message
function atlas.patchImage(name, path) end

---@param name string
---@return ssfx.Region?
function atlas.find(name) end

---@return integer
function atlas.pageCount() end

---@param page integer
---@return integer w, integer h
function atlas.pageSize(page) end

---Moves when the page's pixels do.
---@param page integer
---@return integer
function atlas.revision(page) end

---@param page integer
---@return string rgbaBytes
function atlas.pixels(page) end

---@param page integer
---@param path string
---@return true? ok, string? message
function atlas.save(page, path) end

---@class ssfx.image
local image = {}

---@param path string
---@return string? rgbaBytes, integer|string widthOrMessage, integer? height
function image.load(path) end

---@param path string
---@param width integer
---@param height integer
---@param rgbaBytes string
---@return true? ok, string? message
function image.save(path, width, height, rgbaBytes) end

---@class ssfx.Drawable: userdata
local Drawable = {}

---Builds the quads that a camera sees or, without arguments, all of them in world space.
---@param x? number
---@param y? number
---@param zoom? number
---@param w? number
---@param h? number
---@return integer quads, lightuserdata pointer
function Drawable:build(x, y, zoom, w, h) end

---The i-th draw call of the last build; nil past the last.
---@param i number
---@return integer page, ssfx.Blend blend, integer firstQuad, integer quads
function Drawable:run(i) end

---@class ssfx.Batch: ssfx.Drawable
local Batch = {}

---False if the id is not loaded or the batch is full.
---@param id string
---@param t number
---@param x number
---@param y number
---@param angle? number
---@param sx? number
---@param sy? number
---@return boolean
function Batch:add(id, t, x, y, angle, sx, sy) end

---Centred on x, y.
---@param name string
---@param x number
---@param y number
---@param w number
---@param h number
---@param angle? number
---@return boolean
function Batch:addRegion(name, x, y, w, h, angle) end

---With its top left corner at x, y.
---@param text string
---@param x number
---@param y number
---@param scale? number
---@return number width
function Batch:addText(text, x, y, scale) end

---A slot or "#rrggbb" with an optional alpha, or r, g, b[, a].
---@param colour ssfx.Color|number
---@param ... number
function Batch:setColor(colour, ...) end

---Mixes what is added next toward a flat colour, white by default.
---@param amount number 0..1
---@param colour? ssfx.Color|number
---@param ... number
function Batch:setFlash(amount, colour, ...) end

function Batch:clear() end

---@return integer sprites, integer dropped
function Batch:count() end

---@class ssfx.Effects: ssfx.Drawable
local Effects = {}

---@param style ssfx.Style|string
---@param x number
---@param y number
---@param angle? number
---@param vx? number
---@param vy? number
---@return ssfx.Handle?
function Effects:spawn(style, x, y, angle, vx, vy) end

---@param style ssfx.Style|string
---@param count integer
---@param x number
---@param y number
---@param angle? number
---@param vx? number
---@param vy? number
---@return integer made
function Effects:burst(style, count, x, y, angle, vx, vy) end

---@param weapon ssfx.Weapon
---@param x number
---@param y number
---@param angle number
---@param speed? number replaces the body's
---@return ssfx.Handle? body, ssfx.Handle? muzzle
function Effects:fire(weapon, x, y, angle, speed) end

---The weapon's impact and persistent parts, as for a piercing shot.
---@param weapon ssfx.Weapon
---@param x number
---@param y number
---@param angle? number
function Effects:impact(weapon, x, y, angle) end

---Up to 32 characters, centred, as one effect. A number is rounded.
---@param style ssfx.Style
---@param text string|number
---@param x number
---@param y number
function Effects:text(style, text, x, y) end

---Ends a body, with its weapon's impact and persistent parts.
---@param handle ssfx.Handle?
---@param x? number
---@param y? number
---@return boolean
function Effects:hit(handle, x, y) end

---Keeps the velocity, and lays trail along the way.
---@param handle ssfx.Handle?
---@param x number
---@param y number
---@param angle? number
---@return boolean
function Effects:move(handle, x, y, angle) end

---Jumps there: no trail, and nothing struck on the way.
---@param handle ssfx.Handle?
---@param x number
---@param y number
---@param angle? number
---@return boolean
function Effects:place(handle, x, y, angle) end

---@param handle ssfx.Handle?
---@param vx number
---@param vy number
---@return boolean
function Effects:setVelocity(handle, vx, vy) end

---Multiplies the style's. Opposite signs mirror it and what is attached.
---@param handle ssfx.Handle?
---@param sx number
---@param sy? number
---@return boolean
function Effects:setScale(handle, sx, sy) end

---Replaces the weapon's, for one body.
---@param handle ssfx.Handle?
---@param tag number
---@return boolean
function Effects:setTag(handle, tag) end

---Multiplies the style's.
---@param handle ssfx.Handle?
---@param colour ssfx.Color|number
---@param ... number
---@return boolean
function Effects:setColor(handle, colour, ...) end

---It keeps its offset from the parent, turns with it, and ends with it.
---@param handle ssfx.Handle?
---@param parent ssfx.Handle?
---@return boolean
function Effects:attach(handle, parent) end

---Stretches it into a beam between two points.
---@param handle ssfx.Handle?
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean
function Effects:span(handle, x1, y1, x2, y2) end

---@param handle ssfx.Handle?
---@param fadeSeconds? number
---@return boolean
function Effects:stop(handle, fadeSeconds) end

---@param handle ssfx.Handle?
---@return boolean
function Effects:alive(handle) end

---Nil once it has ended.
---@param handle ssfx.Handle?
---@return number x, number y, number angle
function Effects:position(handle) end

---Nil once it has ended.
---@param handle ssfx.Handle?
---@return number vx, number vy
function Effects:velocity(handle) end

---Iterates over the unread hits on one set, or on all.
---@param targets? ssfx.Targets
---@return fun(): integer, number, number, number, ssfx.Handle iterator gives id, tag, x, y, body
---@return any state
function Effects:hits(targets) end

---Just those layers, to draw or build. The same object each time.
---@param first integer
---@param last? integer
---@return ssfx.Drawable
function Effects:layers(first, last) end

---@param dt number
function Effects:update(dt) end

function Effects:clear() end

---@return integer live, integer dropped
function Effects:count() end

---@class ssfx.Targets: userdata
local Targets = {}

---A circle. False if the set is full or a number is unsound.
---@param id integer from 1
---@param x number
---@param y number
---@param radius number
---@return boolean
function Targets:add(id, x, y, radius) end

---An upright box, centred on x, y.
---@param id integer
---@param x number
---@param y number
---@param w number
---@param h number
---@return boolean
function Targets:addBox(id, x, y, w, h) end

function Targets:clear() end

---@return integer
function Targets:count() end

---By the distance to its edge. Nil if there is none in range.
---@param x number
---@param y number
---@param range? number
---@param except? integer|table<integer, any>
---@return integer? id, number x, number y
function Targets:nearest(x, y, range, except) end

---Writes the ids that touch the circle into `out`.
---@param x number
---@param y number
---@param radius number
---@param out integer[]
---@return integer count
function Targets:within(x, y, radius, out) end

---Writes the ids that touch the line into `out`, nearest first. x, y is the first contact.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param width number
---@param out integer[]
---@return integer count, number? x, number? y
function Targets:along(x1, y1, x2, y2, width, out) end

---@class ssfx.sdl.OpenOptions
---@field width integer
---@field height integer
---@field title? string
---@field vsync? boolean true by default
---@field headless? boolean needs no display
---@field renderer? string the name of an SDL render driver
---@field filter? ssfx.Filter

---@class ssfx.sdl.AttachOptions
---@field filter? ssfx.Filter

---@class ssfx.sdl
local sdl = {}

---@param options ssfx.sdl.OpenOptions
---@return ssfx.Screen? screen, string? message
function sdl.open(options) end

---@param renderer lightuserdata the host's SDL_Renderer
---@param options? ssfx.sdl.AttachOptions
---@return ssfx.Screen
function sdl.attach(renderer, options) end

---@return number seconds monotonic
function sdl.time() end

---@param seconds number
function sdl.sleep(seconds) end

---@class ssfx.Screen: userdata
local Screen = {}

---A slot or "#rrggbb" with an optional alpha, or r, g, b[, a].
---@param colour ssfx.Color|number
---@param ... number
function Screen:clear(colour, ...) end

---x, y is the world point at the screen's top left corner.
---@param x number
---@param y number
---@param zoom? number
function Screen:setCamera(x, y, zoom) end

function Screen:present() end

---@return integer w, integer h
function Screen:size() end

---The size of `pixels` and `save`, which is larger on a HiDPI display.
---@return integer w, integer h
function Screen:pixelSize() end

function Screen:upload() end

---@param drawable ssfx.Drawable
function Screen:draw(drawable) end

---@return "quit"|"keydown"|"keyup"|"mousemove"|"mousedown"|"mouseup"|"wheel"|"resize"|nil name, any, any, any
function Screen:poll() end

---@return string rgbaBytes
function Screen:pixels() end

---@param path string
---@return true? ok, string? message
function Screen:save(path) end

---@return integer drawCalls, integer sprites, integer uploads
function Screen:stats() end

function Screen:close() end

---@class ssfx.love
local adapter = {}

---Draws under LÖVE's current transform, and leaves the graphics state as found.
---@param drawable ssfx.Drawable
function adapter.draw(drawable) end

---The first half of `draw`: fills the mesh whose draw calls `run` then lists. Nil if there are no quads.
---@param drawable ssfx.Drawable
---@return any mesh
function adapter.fill(drawable) end

---That page, up to date, for `fill`'s mesh.
---@param page integer
---@return any image
function adapter.texture(page) end

---@param system any a ParticleSystem
---@param componentId string
---@return ssfx.StyleOptions options, string[] notes on what it could only approximate
function adapter.fromParticleSystem(system, componentId) end

---Until it is called, art follows love.graphics.setDefaultFilter.
---@param mode ssfx.Filter
function adapter.setFilter(mode) end

---Reads a file inside the game, or else on disk, as `init` does by default.
---@param path string
---@return string? bytes, string? message
function adapter.read(path) end
