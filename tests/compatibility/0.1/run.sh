# shellcheck shell=bash
inkpop check scene.lua --set tones=3
inkpop render scene.lua --size 240x135 --aa off --validate --set tones=3 --replay take.json --fps 2 --range 0..2:2 -o 'out/%02d.png'
inkpop render scene.lua --size 240x135 --aa fast --validate --time 0.5 --transparent --bits 16 --view albedo,normal -o 'out/{view}.png'
inkpop bench scene.lua --size 240x135 --aa off --validate --frames 1 --baseline report.json
inkpop render characters.lua --size 320x180 --aa off --validate --time 0.8 -o out/characters.png
