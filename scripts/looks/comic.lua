-- Heavy ink, and halftone dots for shade, on newsprint.

---@type ink.look
return {
  scene = {
    background = "#ffdf4a", shade_tint = "#c4b4dc",
    outline = { color = "#14101c", width = 9, inner_width = 3, thin_by_light = 0.45, thin_by_curvature = 0.4 },
    paper = { texture = "tooth", amount = 2 },
  },
  material = { pattern = "dots", pattern_space = "screen", pattern_scale = 0.7, pattern_density = 0.45, outline = true, hull = 0 },
  face = { outline_inner_width = 2, outline_normal = false, pattern_density = 0.3 },
  floor = { shade = "#f0503c", pattern = "dots", pattern_space = "screen", pattern_density = 0.2 },
  rim = { color = "#5fe0ff" },
}
