-- A sky that is tied to a sun, which sets and rises again.
local ink = require "inkpop"

local sun = ink.sun { direction = { 0.35, 0, 1 }, rotation = { 20, 0, 0 } }
sun:animate { rotation = { { 20, 0, 0 }, { -20, 0, 0 } }, seconds = 6, ease = "sine", loop = "pingpong" }
ink.scene { ambient = "#ffffff", sky = { sun = sun, clouds = 0.75 } }
ink.camera { position = { 0, 0.7, 5 }, target = { 0, 1.9, 0 }, orbit = true }
ink.plane { size = 2000, material = ink.material { color = "#a8cc80", shade = "#78a878", outline = false } }
ink.torus { radius = 0.6, thickness = 0.5, position = { 1.2, 0.85, 0 }, rotation = { 90, -50, 0 }, material = ink.material { color = "#ff8a7a" } }
