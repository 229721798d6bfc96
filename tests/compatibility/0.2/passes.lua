local ink = require "inkpop"

ink.scene { background = "#cfd9e8", ambient = "#8a8cb0", exposure = 0, outline = { brush = "technical" } }
ink.camera { position = { 0, 3, 7 }, target = { 0, 0.4, 0 }, fov = 32 }
ink.sun { direction = { 1, -1.2, -0.7 }, space = "world" }
ink.sphere { position = { 0, 1.2, -1 }, material = ink.material { color = "#7cc05a", auto_shade = "#8090e0", rim = "#ffffff", rim_mode = "replace" } }

local posts = ink.buffer { count = 4, struct = "Post", format = { position = "vec3" } }
ink.compute { "row.comp", output = { posts = posts }, gap = 1.3 }
ink.box { size = 0.8, instances = posts, material = ink.material { color = "#ff8a70" } }

ink.camera { viewport = { 0, 0, 0.25, 0.3 }, position = { 0, 9, 0.1 }, target = { 0, 0, 0 }, ortho = 4, background = "#302850", effects = false }

local age = ink.buffer { name = "age", keep = true, size = { 4, 4 } }
ink.effect { "age.frag", previous = age, output = age }
ink.effect { "gauge.frag", age = age, stage = "final" }
