-- One ball that fills the picture, of about `segments` squared triangles.
local ink = require "inkpop"

ink.scene { outline = false, ambient = "#ffffff" }
ink.camera { position = { 0, 0, 3 }, target = { 0, 0, 0 }, ortho = 0.95 }
ink.sphere { radius = 1, segments = ink.args.segments or 32 }
