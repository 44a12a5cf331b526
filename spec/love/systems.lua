-- ParticleSystems of different kinds, as the arguments of their setters, to fit a picture of 128x128.
-- `notes` has the subject of each note that the conversion should give.
-- `art` is its texture, and its `component` too unless that is given.
-- A system starts again after `period` seconds, each time with a burst of `emit`.
local TURN = 2 * math.pi

return {
  {
    name = "a fountain",
    set = { Direction = { -TURN / 4 }, Spread = { 0.6 }, Speed = { 110, 150 }, LinearAcceleration = { 0, 260 } },
  },
  {
    name = "fire",
    blend = "add",
    set = {
      EmissionRate = { 200 },
      EmissionArea = { "normal", 8, 2 },
      Direction = { -TURN / 4 },
      Speed = { 30, 60 },
      Sizes = { 0.5, 2, 0.3 },
      Colors = { { 1, 1, 0.5, 0 }, { 1, 0.5, 0, 0.3 }, { 0.6, 0, 0, 0.2 }, { 0, 0, 0.3, 0 } },
    },
  },
  {
    name = "an explosion",
    period = 1,
    emit = 1200,
    set = { EmissionRate = { 0 }, Spread = { TURN }, Speed = { 200, 20 }, LinearDamping = { 2, 5 }, Sizes = { 1, 0 } },
  },
  {
    name = "rain from a slanted box",
    art = "bar",
    set = {
      EmissionRate = { 300 },
      EmissionArea = { "uniform", 35, 4, 0.5 },
      Direction = { 1.2 },
      Speed = { 40, 50 },
      RelativeRotation = { true },
    },
  },
  {
    name = "a vortex",
    notes = { "emission area" },
    set = {
      EmissionArea = { "borderellipse", 35, 20 },
      RadialAcceleration = { -120, -80 },
      TangentialAcceleration = { 40, 60 },
      Colors = { { 0, 1, 1, 1 }, { 1, 0, 1, 0.5 } },
    },
  },
  {
    name = "a curling jet",
    set = { Speed = { 50 }, Spread = { 0.3 }, TangentialAcceleration = { 110 }, RadialAcceleration = { -70 } },
  },
  {
    name = "a ring that flies outward, askew",
    art = "bar",
    set = {
      EmissionRate = { 700 },
      EmissionArea = { "borderrectangle", 20, 8, 0.4, true },
      Direction = { 0.7 },
      Speed = { 30 },
      RelativeRotation = { true },
    },
  },
  {
    name = "snow in gusts",
    set = {
      EmissionRate = { 800 },
      EmissionArea = { "uniform", 20, 20 },
      LinearAcceleration = { -90, 10, 20, 70 },
      LinearDamping = { 1 },
      Colors = { { 0.7, 0.8, 1, 0.3 } },
      Sizes = { 0.7 },
    },
  },
  {
    name = "spinning blades",
    art = "bar",
    set = { EmissionRate = { 20 }, Speed = { 45 }, Rotation = { 0.2, 0.5 }, Spin = { 2 }, Sizes = { 2 } },
  },
  {
    name = "arrows that follow their arc",
    art = "bar",
    set = {
      EmissionRate = { 20 },
      Direction = { -1.1 },
      Speed = { 100 },
      LinearAcceleration = { 0, 220 },
      RelativeRotation = { true },
      Rotation = { 0.8 },
      Sizes = { 1.5 },
    },
  },
  {
    name = "splinters at rest on a circle",
    art = "bar",
    set = {
      EmissionArea = { "borderellipse", 25, 25, 0, true },
      Direction = { 1 },
      RelativeRotation = { true },
      Rotation = { 0.4 },
    },
  },
  {
    name = "a flipbook",
    art = "flipbook",
    set = { ParticleLifetime = { 0.8, 1 }, Speed = { 50 }, Spread = { 2 }, Direction = { 3 } },
  },
  {
    name = "a puff that stops",
    period = 1.5,
    set = {
      EmissionRate = { 2500 },
      EmitterLifetime = { 0.3 },
      Spread = { TURN },
      Speed = { 45 },
      Sizes = { 0.2, 2 },
      SizeVariation = { 1 },
      Colors = { { 1, 1, 1, 0.2 } },
    },
  },
  {
    name = "a haze of 25,000 a second",
    set = {
      EmissionRate = { 25000 },
      ParticleLifetime = { 0.1 },
      EmissionArea = { "normal", 20, 12 },
      Sizes = { 0.3 },
      Colors = { { 1, 1, 1, 0.5 } },
    },
  },
  {
    name = "smoke",
    notes = { "spin", "size variation", "emission area" },
    set = {
      EmissionRate = { 400 },
      EmissionArea = { "ellipse", 14, 6 },
      Direction = { -TURN / 4 },
      Speed = { 20, 50 },
      Spread = { 1 },
      Spin = { -2, 2 },
      SpinVariation = { 1 },
      Sizes = { 0.5, 2, 3 },
      SizeVariation = { 0.5 },
      Colors = { { 1, 1, 1, 0.15 }, { 0.5, 0.5, 0.5, 0 } },
    },
  },
  {
    name = "a texture unlike the component in size",
    art = "wide dot",
    component = "dot",
    notes = { "texture" },
    set = { EmissionRate = { 40 }, Speed = { 40 }, Direction = { 1.5 }, Sizes = { 0.6, 1.2 }, Spread = { 0.2 } },
  },
  {
    name = "a system that fills its buffer",
    notes = { "buffer size" },
    set = { BufferSize = { 400 }, EmissionRate = { 5000 }, Spread = { TURN }, Speed = { 20, 55 } },
  },
}
