-- Curves decide a material's bands. See them plotted with --view atlas.
local ink = require "inkpop"

ink.scene { background = "#e9e2d4", outline = { width = 5 } }
ink.camera { position = { 0, 0, 8 }, ortho = 3.6 }
ink.sun { direction = { 1, -0.8, -0.6 }, shadows = false }

local looks = {
  ink.curves { cel = { { 0, 0 }, { 0.45, 0.35 }, { 0.7, 1 } } },
  ink.curves { cel = { { 0.5, 0 }, { 0.65, 1 }, ease = "smooth" } },
  ink.curves { ramp = "../../assets/dusk_ramp.png" },
}
for index, curves in ipairs(looks) do
  local skin = ink.material { color = "#f2c09a", shade = "#a85860", highlight = "#ffffff", curves = curves }
  ink.sphere { radius = 0.9, position = { 2 * index - 4, 0, 0 }, material = skin }
end
