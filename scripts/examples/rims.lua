-- Rim light by view angle, and as a band of constant width.
require "parts/row" {
  { "soft", { color = "#4060c0", rim = "#ffe0a0", rim_power = 2 } },
  { "hard", { color = "#4060c0", rim = "#ffe0a0", rim_power = 1.3, rim_softness = 0 } },
  { "lit side", { color = "#4060c0", rim = "#ffe0a0", rim_power = 1.3, rim_softness = 0, rim_lit_side = 1 } },
  { "band", { color = "#4060c0", rim = "#ffe0a0", rim_width = 20 } },
}
