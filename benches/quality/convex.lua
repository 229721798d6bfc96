-- Coarse and fine convex shapes that turn, with bands that reach round their far sides. None shades another.
local ink = require "inkpop"

require "set"(ink.vec3(0, 1, 5), ink.vec3(0, 1, 0))
local clay = ink.material { color = "#f0c8a0", curves = ink.curves { cel = { { 0, 0 }, { 0.35, 0.5 }, { 0.53, 1 } } } }
for index, shape in ipairs {
  ink.sphere { radius = 0.42, segments = 96 },
  ink.sphere { radius = 0.42, segments = 12 },
  ink.box { size = 0.55 },
  ink.capsule { radius = 0.25, height = 0.9, segments = 16 },
} do
  shape:set { position = { 0.95 * (index - 2.5), 1, 0 }, material = clay }
  shape:animate { rotation = { { 20, 30, 6 }, { 110, 200, 6 } } }
end
