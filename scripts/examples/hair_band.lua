-- A band of shine around the crown. It follows the camera, as it does in a drawing.
local twins = require "twins"

local shine = { hair_band = "#a08878", hair_band_height = 0.55, hair_band_width = 0.1, round_normals = 0.8, round_center = { 0, 0.08, 0 } }
twins.right.override_for = { hair = shine, fringe = shine }
