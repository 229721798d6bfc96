-- A few shapes on the stand, for the examples that change the whole picture.
local ink = require "inkpop"
require "stand"

ink.torus { radius = 0.5, thickness = 0.5, position = { 0, 0.76, 0 }, rotation = { 65, 25, 0 }, material = ink.material { color = "#ff8a7a", highlight = "#ffffff" } }
ink.box { size = 0.6, position = { -1.15, 0.3, 0.3 }, rotation = { 0, 35, 0 }, material = ink.material { color = "#ffd45c" } }
ink.sphere { radius = 0.38, position = { 1.15, 0.38, 0.3 }, material = ink.material { shading = "pbr", color = "#4c9ce0", roughness = 0.4 } }
