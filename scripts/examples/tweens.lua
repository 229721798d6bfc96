-- A tween, a timer and an input action in one scene.
local ink = require "inkpop"

ink.scene { background = "#cfd9e8", ambient = "#8a8cb0", outline = { width = 5 } }
ink.camera { position = { 0, 2, 5.5 }, target = { 0, 0.75, 0 }, fov = 30 }
ink.sun { direction = { 0.4, -1.2, -0.7 } }
ink.cylinder { radius = 1.8, height = 0.2, position = { 0, -0.1, 0 }, material = ink.material { shading = "pbr", color = "#b4aec8" } }
ink.text { "A and D move the ball" }

local paint = ink.material { color = "#ff8a7a", highlight = "#ffffff" }
local slider = ink.group {}
local ball = ink.sphere { radius = 0.4, parent = slider, material = paint }

-- A tween makes the ball bounce, and a timer changes its colour every two seconds.
ball:animate { position = { { 0, 0.4, 0 }, { 0, 1.4, 0 } }, seconds = 0.5, ease = "quad_out", loop = "pingpong" }
ink.every(2, function() paint.color = ink.hsv(360 * math.random(), 0.6, 1) end)

-- An action gives a name to two keys, and ink.update reads it on every step.
ink.bind { slide = { negative = "a", positive = "d" } }
function ink.update(dt)
  slider.position = slider.position + { 2 * dt * ink.axis "slide", 0, 0 }
end
