-- The parts of a scene: settings, a camera, a light, materials and shapes.
local ink = require "inkpop"

ink.scene { background = "#cfd9e8", ambient = "#8a8cb0", outline = { width = 5 } }
ink.camera { position = { 0, 2, 5 }, target = { 0, 0.5, 0 }, fov = 30, orbit = true }
ink.sun { direction = { 1, -1.2, -0.7 } }

local stone = ink.material { shading = "pbr", color = "#b4aec8" }
local coral = ink.material { color = "#ff8a7a", highlight = "#ffffff" }
local gold = ink.material { color = "#ffd45c", shade = "#c8702c" }

ink.cylinder { radius = 1.8, height = 0.2, position = { 0, -0.1, 0 }, material = stone }
ink.sphere { radius = 0.6, position = { -0.7, 0.6, 0 }, material = coral }
ink.box { size = 0.9, position = { 0.8, 0.45, 0 }, rotation = { 0, 30, 0 }, material = gold }
