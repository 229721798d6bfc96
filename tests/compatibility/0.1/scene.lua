local ink = require "inkpop"
local state = ink.keep { x = 0 }

ink.scene { background = "#2b2548", ambient = "#504c78", outline = { color = "#14101c", width = 8, id = true } }
ink.camera { position = { 0, 2, 5 }, target = { 0, 0.6, 0 }, fov = 32 }
ink.sun { direction = { -1, -2, -1 }, shadow_size = 512 }
ink.plane { size = { 7, 4 }, material = ink.material { shading = "pbr", color = "#8a8496" } }

local tones = ink.tones(ink.args.tones or 2)
local ball = ink.sphere { radius = 0.6, position = { -1.6, 0.6, 0 }, material = ink.material { color = "#ff8a7a", highlight = "#ffffff", curves = tones } }
local block = ink.box { size = 1, position = { 1.6, 0.5, 0 }, material = ink.material { color = { 0.3, 0.6, 0.9 }, shade = "#305090" } }
ink.capsule { radius = 0.45, height = 1.5, position = { 0, 0.75, 0 }, material = ink.material { shader = "hooks.glsl", lean = 0.3, stripe = "#ffd264" } }
local orb = ink.point_light { parent = ball, position = { 0.6, 0.3, 0.7 }, range = 1.2, color = "#3fb6ff", pop = true, visible = false }
ink.effect { "effect.frag", tint = "#203820", corner = { 0.2, 0.3 }, on = true }

block:animate { rotation = { { 0, 0, 0 }, { 0, 40, 0 } }, seconds = 1, ease = "sine" }
ink.after(0.75, function() block.material.color = ink.hsv(130, 0.6, 0.8) end)
ink.bind { toggle = "space", slide = { negative = "a", positive = "d" } }
ink.on("toggle", function() orb.visible = not orb.visible end)

function ink.update(dt)
  state.x = state.x + dt * ink.axis "slide"
  ball.position = ink.vec3(-1.6, 0.6, 0) + { 0, 0, state.x }
end
