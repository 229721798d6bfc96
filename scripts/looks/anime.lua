-- Television anime: fine lines in each surface's own colour, light shade, and a bright edge under a summer sky.

---@type ink.look
return {
  scene = {
    sky = { clouds = 0.8, ground = "#e4f0f4", horizon = "#e4f0f4", cloud_size = 0.6 },
    outline = { color = "#3a2838", width = 2.4, inner_width = 1.6 },
  },
  material = { outline_tint = 0.7, rim = "#80786c", rim_width = 7, rim_lit_side = 1, outline = true, hull = 0 },
  face = { rim = "#000000", outline_normal = false },
  floor = { color = "#e4f0f4", shade = "#a9bce0" },
  rim = { visible = false },
}
