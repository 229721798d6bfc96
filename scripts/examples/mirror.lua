-- A standing mirror and a polished floor, which show a fighter with her ink.
local ink = require "inkpop"

ink.scene { background = "#cfd9e8", outline = { width = 4, id = true } }
ink.camera { position = { 1.6, 1.7, 6 }, target = { 0, 0.7, 0 }, fov = 28, orbit = true }
ink.sun { direction = { 0.4, -1, -0.8 } }
ink.cylinder { radius = 2.2, height = 0.1, segments = 128, position = { 0, -0.05, 0.3 }, material = ink.material { color = "#b4aed8", mirror = 0.35 } }
ink.model { "../../assets/duel/ember.glb", position = { 0.5, 0, 0.2 }, rotation = { 0, -20, 0 } }:play "idle"

local frame = ink.box { size = { 1.4, 2, 0.08 }, position = { -0.8, 1, -0.7 }, rotation = { 0, 36, 0 }, material = ink.material { color = "#c88848" } }
ink.plane { parent = frame, size = { 1.24, 1.84 }, position = { 0, 0, 0.041 }, rotation = { 90, 0, 0 }, material = ink.material { color = "#dcf2ff", mirror = 1 } }
