-- A shade edit on the head takes the shadow off one cheek, and leaves the light where it is.
local ink = require "inkpop"
local twins = require "twins"

twins.sun.direction = { -1, -0.5, -0.45 }
local edit = ink.shade_edit { parent = twins.right:node "head", position = { -0.05, 0.04, 0.07 }, radius = 0.11, scale = { 1, 0.9, 1 } }
edit:animate { shift = { 0, 0.6 }, seconds = 1, ease = "sine", loop = "pingpong" }
