-- A fighting game's night stage: deep shade, bold lines, and a coloured light from each side.

---@type ink.look
return {
  scene = {
    background = "#272050", shade_tint = "#ccc4f0", vignette = 0.6, vignette_color = "#0c0820",
    outline = { color = "#0e0818", width = 5, inner_width = 2.4, thin_by_light = 0.35, thin_by_curvature = 0.3 },
  },
  material = { rim = "#2f6bff", rim_width = 9, rim_lit_side = 1, rim_lighting = 0, outline = true, hull = 0 },
  face = { rim = "#000000", outline_width = 3, outline_normal = false },
  floor = { shade = "#1a1438" },
  key = { direction = { 0.8, -0.75, -0.75 } },
  rim = { direction = { -0.8, -0.25, 0.65 }, color = "#ff9a3c" },
}
