-- A soft environment with no sun: light from sky and ground, shut out of corners.
local ink = require "inkpop"

ink.scene { background = "#cfd9e8", sky_light = "#f0f0ff", ground_light = "#8a7068", occlusion = 1.2 }
ink.camera { position = { 2.6, 2.2, 3.6 }, target = { 0, 0.4, 0 }, fov = 32, orbit = true }
local clay = ink.material { shading = "pbr", color = "#e0d0c0" }
ink.plane { size = 40, material = clay }
for step = 1, 4 do
  ink.box { size = { 1.4, 0.25 * step, 0.35 }, position = { -0.4, 0.125 * step, 0.7 - 0.35 * step }, material = clay }
end
ink.sphere { radius = 0.4, position = { 0.72, 0.4, -0.2 }, material = clay }
