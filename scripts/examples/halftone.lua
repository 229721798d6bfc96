-- An effect: a full-screen shader whose parameters are fields like any other.
local ink = require "inkpop"
require "stand"

ink.torus {
  radius = 0.55, thickness = 0.55, position = { 0, 0.84, 0 }, rotation = { 65, 25, 0 },
  material = ink.material { color = "#ff8a7a", highlight = "#ffffff" },
}
local dots = ink.effect { "halftone.frag", rows = 60, tint = "#7a2050", towards = { -1, 1.2, 0.7 } }
dots:animate { rows = { 60, 90 }, seconds = 3, ease = "sine", loop = "pingpong" }
