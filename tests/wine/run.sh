#!/usr/bin/env bash
# Unpacks the Windows archive that is given, and uses it under Wine as a user would.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver -k || true; kill "${server:-}" || true; wait; rm -rf "$work"' EXIT

fail() {
    echo "wine: $*" >&2
    exit 1
}

# Waits until a command succeeds, for two minutes at most.
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never saw: $*"
        sleep 0.5
    done
}

screen_shows() {
    [[ $(import -window root -crop 1x1+100+100 -depth 8 txt:-) == *"$1"* ]]
}

# Wine reaches Vulkan only through a display, even for a program that opens no window.
Xvfb -displayfd 3 -noreset -screen 0 640x480x24 3>"$work/display" 2>/dev/null &
server=$!
await test -s "$work/display"
DISPLAY=:$(<"$work/display")
export DISPLAY
unset WAYLAND_DISPLAY
wineboot --init >/dev/null 2>&1

# Debian packages no ffmpeg for Windows, and this wheel holds one.
system=$WINEPREFIX/drive_c/windows/system32
python3 -m pip download --quiet --no-deps --only-binary :all: --platform win_amd64 --dest "$work" imageio-ffmpeg==0.8.2
unzip -p "$work"/imageio_ffmpeg-*.whl '*/ffmpeg-*.exe' >"$system/ffmpeg.exe"
[[ -e $system/bcryptprimitives.dll ]] || x86_64-w64-mingw32-gcc-posix -shared -o "$system/bcryptprimitives.dll" "$here/process_prng.c"

unzip -q "$1" -d "$WINEPREFIX/drive_c/My Files é"
cd "$WINEPREFIX/drive_c/My Files é"/inkpop-*

echo "wine: the demo"
wine inkpop.exe render --size 640x360 --aa 8 --time 1 -o 'out\demo.png'
differ=$(compare -metric AE -fuzz 10% out/demo.png tests/golden/demo.png null: 2>&1) || true
((differ < 640 * 360 * 3 / 1000)) || fail "$differ pixels of the demo differ from the golden picture"

echo "wine: a scene that reads files"
wine inkpop.exe check 'scripts\examples\curves.lua'
mkdir other
echo 'require "inkpop".model { "../assets/duel/toll.glb" }' >'scene.lua'
cp -r scene.lua other/
mv types types.away
if wine inkpop.exe check 'other\scene.lua' 2>log; then fail "a scene read outside its folder"; fi
grep -q 'outside the folders' log || fail "$(<log)"
wine inkpop.exe check 'other\scene.lua' --allow assets

echo "wine: a window, and a reload"
echo 'require "inkpop".scene { background = "#C03060" }' >scene.lua
wine inkpop.exe run scene.lua --size 320x240 --record take.json &
window=$!
await screen_shows '#C03060'
echo 'require "inkpop".scene { background = "#3060C0" }' >scene.lua
await screen_shows '#3060C0'
xdotool mousemove 100 100 click 1 key Escape
await test -s take.json
wait $window

echo "wine: a film with sound"
wine inkpop.exe render --size 160x90 --aa off --seconds 1 --fps 12 --set keys=false -o 'out\film.mp4'
streams=$(ffprobe -v error -show_entries stream=codec_name,nb_frames -of csv=p=0 out/film.mp4)
[[ $streams == h264,12*aac* ]] || fail "the film holds: $streams"

echo "wine: packed games, in an empty folder"
mkdir game ../empty
echo '{ "step": 21 }' >game/rules.json
cat >game/scene.lua <<'LUA'
local ink = require "inkpop"
ink.window { cursor = "locked" }
ink.save { score = ink.saved { score = 0 }.score + ink.read("rules.json").step }
ink.after(0.2, ink.quit)
LUA
wine inkpop.exe pack game -o '..\empty\game.exe'
wine inkpop.exe pack 'scripts\courtyard.lua' -o '..\empty\courtyard.exe' --allow assets
(cd ../empty && wine game.exe --size 160x90 && wine game.exe --size 160x90 && wine courtyard.exe --size 160x90 --frames 2)
grep -q '"score": *42' "$WINEPREFIX"/drive_c/users/*/AppData/Local/inkpop/saves/game*.json || fail "two runs did not add to the saved score"

echo "wine: the doctor"
wine inkpop.exe doctor --size 320x180
echo "wine: all passed"
