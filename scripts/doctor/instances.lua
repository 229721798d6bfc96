-- For `inkpop doctor`: a compute pass places instances, and a vertex hook tapers them.
-- They are large, because drivers disagree about triangles that are smaller than a pixel.
local ink = require "inkpop"

ink.scene { background = "#cfd9e8", ambient = "#8a8cb0" }
ink.camera { position = { 0, 5, 8 }, target = { 0, 0, 0 }, fov = 32 }
ink.sun { direction = { 1, -1.2, -0.7 } }
ink.cylinder { radius = 4, height = 0.2, position = { 0, -0.1, 0 }, material = ink.material { shading = "pbr", color = "#b4aec8" } }

local posts = ink.buffer { name = "posts", count = 24, struct = "Post", format = { position = "vec3", rotation = "vec3" } }
ink.compute { "spiral.comp", output = { posts = posts } }
ink.box { size = { 0.6, 1, 0.6 }, instances = posts, material = ink.material { color = "#ff8a70", shader = "taper.glsl" } }
