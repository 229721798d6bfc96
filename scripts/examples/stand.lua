-- A floor, a camera and a light, for the examples to stand on. It returns the camera.
local ink = require "inkpop"

ink.scene { background = "#cfd9e8", ambient = "#8a8cb0", outline = { width = 5 } }
local camera = ink.camera { position = { 0, 1.7, 4.6 }, target = { 0, 0.75, 0 }, fov = 32, orbit = true }
ink.cylinder {
  radius = 1.9, height = 0.2, position = { 0, -0.1, 0 }, segments = 128,
  material = ink.material { shading = "pbr", color = "#b4aec8" },
}
ink.sun { direction = { 1, -1.2, -0.7 } }

return camera
