-- A pose in MMD's VPD format, retargeted to a glTF humanoid. VPD files are Shift-JIS text.
local ink = require "inkpop"
require "stand"

ink.model { "../../assets/duel/ember.glb" }:play "wave.vpd"
