-- One tone for each triangle.
local ink = require "inkpop"

local tones = ink.curves { cel = { { 0.3, 0 }, { 1, 1 } }, ease = "linear" }
require "parts/row" ({
  { "smooth", { color = "#70d0c0" } },
  { "faceted", { color = "#70d0c0", faceted = true } },
  { "with a sloping curve", { color = "#70d0c0", faceted = true, curves = tones } },
}, function(fields) ink.sphere(fields).segments = 16 end)
