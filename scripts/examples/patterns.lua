-- In shaded areas a pattern chooses between the lit and the shade colour.
require "parts/row" {
  { "strokes", { color = "#ffd45c", shade = "#c8502c", pattern = "strokes" } },
  { "hatch", { color = "#ff9a8a", shade = "#8c2c54", pattern = "hatch" } },
  { "crosshatch", { color = "#a8e0c0", shade = "#24606c", pattern = "crosshatch" } },
  { "dots", { color = "#a8c8ff", shade = "#40389c", pattern = "dots", pattern_space = "screen", pattern_scale = 1.4, pattern_density = 0.15 } },
}
