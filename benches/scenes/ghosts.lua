-- Blending that no order of objects gets right: a fading runner and a ring, both half under water.
local ink = require "inkpop"

require "stage" { shadows = true, eye = { 0, 1.6, 5 }, target = { 0, 1, 0 } }

ink.plane { size = 5, position = { 0, 0.6, 0 }, material = ink.material { color = "#4c86e0", opacity = 0.7 } }
ink.torus { position = { 1.2, 0.8, 0 }, rotation = { 50, 0, 20 }, material = ink.material { color = "#e0584c", opacity = 0.6 } }
ink.model { "../../assets/duel/runner.glb", opacity = 0.6 }:play(1)
