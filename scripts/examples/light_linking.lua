-- A key light for each fighter: a light with `layers` reaches only the materials on them.
local ink = require "inkpop"
local twins = require "twins"

twins.sun.layers = { 1 }
twins.right.override = { light_layer = 2 }
ink.sun { direction = { 1, -0.35, -0.6 }, key = true, layers = { 2 } }
