-- A masked part cycles through the hues: by a tween, and by a material's shader.
local materials = require "parts/row" {
  { "still", { color = "#ff6a5c" } },
  { "tween", { color = "#ff6a5c" } },
  { "masked tween", { color = "#ff6a5c", hue_texture = "strokes" } },
  { "shader", { color = "#ff6a5c", shader = "hue_cycle.glsl", seconds = 6, above = 0.1 } },
}
for index = 2, 3 do
  materials[index]:animate { hue_shift = { 0, 120, 240, 360 }, seconds = 6, ease = "sine", loop = true }
end
