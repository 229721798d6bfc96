-- What the benchmark scenes share: a floor, one sun and a camera.
local ink = require "inkpop"

---@param options { shadows: boolean, eye: number[]?, target: number[]?, fov: number? }
return function(options)
  ink.camera { position = options.eye or { 0, 12, 16 }, target = options.target or { 0, 0, 0 }, fov = options.fov or 45 }
  ink.plane { size = 40, material = ink.material { shading = "pbr", color = "#8a8496" } }
  ink.sun { direction = { -1, -2, -1 }, shadows = options.shadows }
end
