# shellcheck shell=bash
inkpop check game.lua
inkpop render game.lua --size 240x135 --aa off --validate --replay take.json --time 2 -o out/game.png
inkpop render passes.lua --size 240x135 --aa off --validate --time 0.5 -o out/passes.png
