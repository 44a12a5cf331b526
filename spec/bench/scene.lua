-- scene(name, work) marks what `make bench BENCH=part/name` runs alone.
local scene = { only = nil, seen = {} }

return setmetatable(scene, {
  __call = function(_, name, work, ...)
    scene.seen[#scene.seen + 1] = name
    if not scene.only or scene.only == name then work(...) end
  end,
})
