#!/usr/bin/env bash
# Remakes everything in workbooks/ and docs/pictures/.
# The screenshots need Debian's libreoffice-calc, python3-uno, fonts-liberation, xvfb, xauth, xdotool, imagemagick,
# ffmpeg and freedoom.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
if [ -z "${SHEETCAST:-}" ]; then
  cargo build --release
  SHEETCAST=$root/target/release/sheetcast
fi

for kind in grid segments dungeon life tiles sokoban chase quest match selftest; do
  "$SHEETCAST" new "$kind" --force -o "workbooks/$kind.xlsx"
done
"$SHEETCAST" new life --rule WireWorld --force -o workbooks/wireworld.xlsx
for kind in dungeon life; do
  "$SHEETCAST" compile "workbooks/$kind.xlsx" --force -o "workbooks/$kind-playable.xlsx"
done

for kind in dungeon tiles; do
  "$SHEETCAST" compile "workbooks/$kind.xlsx" --game --force -o "workbooks/$kind-game.xlsx"
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pictures=$root/docs/pictures
"$SHEETCAST" export workbooks/dungeon.xlsx --hud --size 120x80 --scale 3 --to 100 --force -o "$pictures/dungeon.gif"
"$SHEETCAST" render workbooks/segments.xlsx --size 240x150 --scale 2 --force -o "$pictures/segments.png"
"$SHEETCAST" render workbooks/dungeon.xlsx --level 2 --pos 11.2,5.6 --heading -42 --size 240x150 --scale 2 --force -o "$pictures/heights.png"
"$SHEETCAST" render workbooks/tiles.xlsx --whole --scale 2 --force -o "$pictures/village.png"
"$SHEETCAST" render workbooks/tiles.xlsx --hud --moves "d e" --scale 3 --force -o "$pictures/speech.png"
"$SHEETCAST" render workbooks/sokoban.xlsx --scale 4 --force -o "$pictures/sokoban.png"
for look in textured flat classic; do
  "$SHEETCAST" render workbooks/grid.xlsx --look "$look" --size 120x80 --scale 2 -o "$scratch/$look.png"
done
montage "$scratch"/{textured,flat,classic}.png -tile 3x1 -geometry +4+0 -background none -strip "$pictures/looks.png"

"$SHEETCAST" life workbooks/wireworld.xlsx --from 36 -n 71 --scale 12 --force -o "$pictures/wireworld.gif"
"$SHEETCAST" life workbooks/life.xlsx --age -n 90 --scale 9 --force -o "$pictures/age.gif"

ffmpeg -loglevel error -i "$pictures/fish.svg" "$scratch/fish.png"
"$SHEETCAST" new quiz -o "$scratch/quiz.xlsx"
"$SHEETCAST" mystery "$scratch/fish.png" --questions "$scratch/quiz.xlsx" -o - --format xlsx > workbooks/mystery.xlsx
"$SHEETCAST" render "$scratch/fish.png" --numbers --size 32 -o "$scratch/colouring.xlsx"

# The cards of the page's first screen.
cards=$root/web/src/pictures
for kind in room flat; do
  "$SHEETCAST" new "$kind" -o "$scratch/$kind.xlsx"
done
"$SHEETCAST" render "$scratch/room.xlsx" --pos 6.5,3.4 --size 156x80 --scale 1 --force -o "$cards/room.png"
"$SHEETCAST" render "$scratch/flat.xlsx" --size 128x64 --scale 1 --force -o "$cards/flat.png"
"$SHEETCAST" render workbooks/life.xlsx --age -n 90 --scale 1 --force -o "$cards/life.png"
convert "$scratch/fish.png" -resize 320x +dither -colors 64 -strip "$cards/fish.png"

# This needs Chromium, and a page that is built.
node web/scripts/screenshot.js "$pictures/page.png"

# Opens a copy of a workbook in LibreOffice, presses any keys that follow, and saves what the window shows.
screenshot() {
  cp "$1" "$scratch/$2.xlsx"
  xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24" \
    tools/window.py "$scratch/$2.xlsx" --png "$pictures/$2.png" "${@:3}"
  mogrify +dither -colors 250 "$pictures/$2.png"
}
"$SHEETCAST" export workbooks/grid.xlsx --to 8 -o "$scratch/walk.xlsx"
screenshot "$scratch/walk.xlsx" frames
"$SHEETCAST" render /usr/share/games/doom/freedoom1.wad --pos 1440,-1472 --heading 122 --fov 90 --size 320x160 --hud -o "$scratch/e1m1.xlsx"
screenshot "$scratch/e1m1.xlsx" doom
"$SHEETCAST" compile /usr/share/games/doom/freedoom1.wad --level E1M1 --game -o "$scratch/e1m1-game.xlsx"
screenshot "$scratch/e1m1-game.xlsx" doom-game \
  --keys wdwwdwaaffw6affdwdw6ewd3ffaaw3dffaawwef7w4aw4ffwaf4w6ffwaw4aw4zzeaaw3df4wf7afa7ww \
  --keys awwa3w3a6w5dw4d4wwdwwawa4waw10af4wf4w3af4w13aw5eaawd3ffdf --keys a3w3 --keys d5 --keys f3 --keys ff
screenshot workbooks/grid.xlsx map
cp workbooks/grid.xlsx "$scratch/own.xlsx"
"$SHEETCAST" render "$scratch/own.xlsx" --into "$scratch/own.xlsx"
screenshot "$scratch/own.xlsx" into --press ctrl+Next --press ctrl+Next
screenshot workbooks/dungeon-playable.xlsx playable --keys wwww --keys e --keys ww
screenshot workbooks/dungeon-game.xlsx game --keys w2 --keys e --keys w2 --keys f
"$SHEETCAST" new escape --questions "$scratch/quiz.xlsx" --seed 1 -o "$scratch/rooms.xlsx"
"$SHEETCAST" compile "$scratch/rooms.xlsx" -o "$scratch/for-pupils.xlsx"
screenshot "$scratch/for-pupils.xlsx" escape --keys w2e --keys 56 --keys w3
screenshot "$scratch/colouring.xlsx" numbers
screenshot workbooks/mystery.xlsx mystery \
  --keys 56 --keys 5,015 --keys 3/4 --keys 2.50 --keys six --keys 5/12 --keys Venus --keys gray --keys 0 --keys "it's"
convert "$pictures/mystery.png" -crop 1150x590+0+100 +repage -resize 460x -colors 128 -strip "$cards/lesson.png"
