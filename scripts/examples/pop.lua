-- Pop lights replace colour. The pale one draws a second, blue band along its border.
local ink = require "inkpop"
require "stand"

ink.sphere { radius = 0.8, position = { 0, 0.8, 0 }, material = ink.material { color = "#ff8a7a", highlight = "#ffffff" } }
ink.sun { direction = { -0.6, 1, 0.2 }, color = "#2f6bff", pop = true }
ink.sun { direction = { -0.2, -1, 0.5 }, color = "#fff1cf", pop = true }
local arm = ink.group {}
ink.point_light { parent = arm, position = { -1.6, 0.7, 0.2 }, range = 2, color = "#ffb81a", pop = true, priority = 1 }
arm:animate { rotation = { { 0, 0, 0 }, { 0, 360, 0 } }, seconds = 5, loop = true }
