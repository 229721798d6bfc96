-- Pencil and a wash, on watercolour paper.

---@type ink.look
return {
  scene = {
    background = "#fbf8f0", shade_tint = "#d8d0ec",
    outline = { color = "#352a3e", width = 2.4, inner_width = 1.6, pencil = 3, pencil_spread = 4 },
    paper = { amount = 2, edge_darkening = 0.3 },
  },
  material = { pattern = "hatch", pattern_density = 0.5, outline = true, hull = 0 },
  face = { pattern = false, outline_normal = false },
  floor = { shade = "#9c98b8", pattern = "crosshatch", pattern_density = 0.1, pattern_space = "screen" },
  rim = { visible = false },
}
