-- Keep `inkpop run scene.lua` open, change anything here, and save.
-- Drag to orbit, press space to hop, and click a shape to paint it.
local ink = require "inkpop"

ink.scene { background = "#5a4b9c", ambient = "#8d86b8", outline = { color = "#2a1a33", width = 5 } }
ink.camera { position = { 0, 2.4, 6.9 }, target = { 0, 0.5, 0 }, fov = 32, orbit = true }
ink.sun { direction = { 1, -1.3, -0.8 } }

-- A pop light replaces a surface's colour with its own.
ink.sun { direction = { -1, 0.45, 0.3 }, color = "#39b8ff", pop = true }

---@param color ink.colour
local function paint(color)
  return ink.material { color = color, highlight = "#ffffff" }
end

local stage = ink.material { color = "#fff6e6", shade = "#c9aec4", pop = 0 }
ink.cylinder { radius = 2.3, height = 0.2, segments = 96, position = { 0, -0.1, 0 }, material = stage }
local ball = ink.sphere { radius = 0.65, position = { 0, 0.65, 0.3 }, material = paint "#ff6b57" }
local ring = ink.torus { radius = 0.4, thickness = 0.3, position = { -1.4, 0.7, 0 }, material = paint "#ffc53d" }
ink.capsule { radius = 0.36, height = 1.4, position = { 1.4, 0.7, 0 }, material = paint "#5fcf9a" }

ring:animate { rotation = { { 70, 20, 0 }, { 70, 380, 0 } }, seconds = 6, loop = true }

ink.bind { hop = "space", paint = "mouse_left" }
ink.on("hop", function()
  ball:animate { position = { { 0, 1.5, 0.3 } }, seconds = 0.25, ease = "quad_out" }
  ink.wait(0.25)
  ball:animate { position = { { 0, 0.65, 0.3 } }, seconds = 0.7, ease = "bounce_out" }
end)
ink.on("paint", function()
  local shape = ink.pick()
  if shape then shape.material.color = ink.hsv(360 * math.random(), 0.65, 1) end
end)
