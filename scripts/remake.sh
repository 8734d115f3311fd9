#!/usr/bin/env bash
# Remakes everything in workbooks/ and docs/pictures/.
# The screenshots need Debian's libreoffice-calc, fonts-liberation, xvfb, xauth, xdotool and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
if [ -z "${SHEETCAST:-}" ]; then
  cargo build --release
  SHEETCAST=$root/target/release/sheetcast
fi

for kind in grid segments dungeon life tiles match; do
  "$SHEETCAST" new "$kind" --force -o "workbooks/$kind.xlsx"
done
for kind in dungeon life; do
  "$SHEETCAST" compile "workbooks/$kind.xlsx" --force -o "workbooks/$kind-playable.xlsx"
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pictures=$root/docs/pictures
"$SHEETCAST" export workbooks/dungeon.xlsx --hud --size 120x80 --scale 3 --to 100 -o "$pictures/dungeon.gif"
"$SHEETCAST" render workbooks/segments.xlsx --size 240x150 --scale 2 -o "$pictures/segments.png"
"$SHEETCAST" render workbooks/tiles.xlsx --whole --scale 2 -o "$pictures/village.png"

# This needs Chromium, and a page that is built.
node web/scripts/screenshot.js "$pictures/page.png"

# Opens a copy of a workbook in LibreOffice, and saves what the window shows.
screenshot() {
  cp "$1" "$scratch/$2.xlsx"
  xvfb-run --auto-servernum --server-args="-screen 0 1280x760x24" bash -c '
    soffice "-env:UserInstallation=file://$0/profile" --norestore --nologo "$0/$1.xlsx" &
    window=$(xdotool search --sync --onlyvisible --name "$1.xlsx")
    xdotool windowmove "$window" 0 0 windowsize "$window" 1280 760
    sleep 3
    import -window root +dither -colors 250 "$2"
    kill %1' "$scratch" "$2" "$pictures/$2.png"
}
mkdir -p "$scratch/profile/user"
cat > "$scratch/profile/user/registrymodifications.xcu" <<'XML'
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>
XML
"$SHEETCAST" export workbooks/grid.xlsx --to 8 -o "$scratch/walk.xlsx"
screenshot "$scratch/walk.xlsx" frames
screenshot workbooks/grid.xlsx map
screenshot workbooks/dungeon-playable.xlsx playable
