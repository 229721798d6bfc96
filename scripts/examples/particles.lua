-- Particles: a steady fountain, and a burst each second. Every run gives the same ones.
local ink = require "inkpop"
require "stand"

ink.particles {
  rate = 160, life = 1.2, prewarm = true, spread = 14, speed = 4.6, gravity = { 0, -6, 0 },
  size = 0.09, stretch = 0.03, color = "#2f6bff", end_color = "#ffffff", end_scale = 0.5,
}
local stars = ink.particles { position = { 0, 1.3, 0 }, shape = "star", size = 0.35, speed = 4, drag = 3, spin = 200, color = "#ffb81a" }
stars:emit(24)
ink.every(1, function() stars:emit(24) end)
