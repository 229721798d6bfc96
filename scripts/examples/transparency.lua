-- Blended surfaces are sorted at each pixel, so they may pass through each other.
local ink = require "inkpop"

ink.scene { background = "#cfd9e8", ambient = "#8a8cb0" }
ink.camera { position = { 0, 2.4, 5 }, target = { 0, 0.4, 0 }, fov = 30, orbit = true }
ink.sun { direction = { -1, -2, -1 } }
ink.cylinder { radius = 1.9, height = 0.2, position = { 0, -0.1, 0 }, material = ink.material { shading = "pbr", color = "#b4aec8" } }
ink.plane { size = 2, position = { 0, 0.5, 0 }, material = ink.material { color = "#3a8cff", opacity = 0.6 } }
ink.sphere { radius = 0.6, position = { 0, 0.65, 0 }, material = ink.material { color = "#ffd23a", opacity = 0.8 } }
