-- Named actions for keys and pads, and a click that picks what is under the cursor.
local ink = require "inkpop"
require "stand"

local ball = ink.sphere { radius = 0.4, position = { 0, 0.4, 0 }, material = ink.material { color = "#ff8a7a" } }
ink.text { "A and D slide the ball. Click to put it somewhere." }
ink.bind { slide = { "pad_left_x", negative = "a", positive = "d" }, place = "mouse_left" }

ink.on("place", function()
  local _, point = ink.pick()
  if point then ball.position = { point.x, 0.4, point.z } end
end)

function ink.update(dt)
  ball.position = ball.position + { 2 * dt * ink.axis "slide", 0, 0 }
end
