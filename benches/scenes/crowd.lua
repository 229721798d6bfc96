-- 400 copies of a model in centimetres, each at its own point of the third clip: --set model=PATH.
local ink = require "inkpop"

require "stage" { shadows = true }

local path = ink.args.model or "../../assets/duel/runner.glb"
for index = 0, 399 do
  local copy = ink.model { path, scale = 0.006, position = { index % 20 - 9.5, 0, index // 20 - 9.5 } }
  copy:play(3, { from = index / 100 })
end
