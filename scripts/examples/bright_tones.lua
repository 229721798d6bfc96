-- Two tones above the lit one, and a mask that keeps them off.
require "parts/row" {
  { "one", { color = "#f0703c", bright_tone = "#ffd23f" } },
  { "two", { color = "#f0703c", bright_tone = "#ffd23f", peak_tone = "#ffffff" } },
  { "masked by a texture", { color = "#f0703c", bright_tone = "#ffd23f", peak_tone = "#ffffff", tone_mask = "strokes" } },
  { "masked off", { color = "#ffcfa8", bright_tone = "#ffd23f", peak_tone = "#ffffff", tone_mask = 0 } },
}
