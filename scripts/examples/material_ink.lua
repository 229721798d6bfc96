-- A material's own ink: coloured lines on hair and skin, and none inside the face.
local ink = require "inkpop"
local twins = require "twins"

ink.scene { outline = { id = true } }
local skin = { outline_color = "#8a3a30", outline_normal = false, outline_group = "skin" }
local hair = { outline_tint = 1, outline_width = 6, outline_inner_width = 2, outline_group = "hair" }
local feature = { outline_group = "skin" }
twins.right.override_for = {
  face = skin, skin = skin, eyes = feature, lashes = feature, brows = feature, mouth = feature,
  hair = hair, fringe = hair, hair_tips = hair,
}
