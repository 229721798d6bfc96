-- Without a map, normals bent towards a ball give face and hair one simple shadow each.
local twins = require "twins"

local round = { round_normals = 1, round_center = { 0, 0.06, 0 }, receive_shadows = false }
twins.right.override_for = { face = round, hair = round, fringe = round }
