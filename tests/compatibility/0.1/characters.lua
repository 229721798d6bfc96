local ink = require "inkpop"

ink.scene { sky = { zenith = "#4a78c8", horizon = "#4a78c8", ground = "#4a78c8", clouds = 0 }, ambient = "#504c78" }
ink.camera { position = { 0, 0.9, 6 }, target = { 0, 0.9, 0 }, ortho = 2.2 }
ink.sun { direction = { -1, -1, -2 }, shadows = false }

local doll = ink.model { "doll.pmx", position = { -1.1, 0, 0 }, physics = false, override = { outline = false } }
doll:play("dance.vmd", { speed = 2, loop = false })
doll:material("髪").color = "#d04080"
doll:morph("まばたき").weight = 1
ink.box { parent = doll:node("leftHand"), size = 0.3, material = ink.material { shading = "unlit", color = "#ffd264" } }

local card = ink.model { "card.vrm", position = { 1.1, 0.6, 0 }, scale = 0.25, override = { color = "#70c090", double_sided = true } }
card:play("grow", { loop = false })
card:expression("happy").weight = 1

ink.sprite { position = { 0.2, 1.5, 0 }, size = 0.5, shape = "square", color = "#ff5030" }
ink.text { text = "0.1", position = { 0.8, 0.12 }, size = 200, color = "#ffffff" }
