#!/usr/bin/python3
"""Open a workbook in LibreOffice's window, as large as the screen, press real keys there, and report what it then says.

    xvfb-run window.py BOOK [--keys TEXT | --press KEY]... [--read WHERE]... [--png FILE]

Only real keys meet AutoComplete and AutoCorrect, and show where Enter goes. --keys types its text and then Enter; --press
presses one key, named as xdotool names it. Prints JSON: `text`, of each --read, `seen`, the range that is in view,
and `cursor`, the cell that is selected.
Needs what onscreen.py does, and Debian's xvfb, xauth and xdotool; and for --png, imagemagick.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from itertools import chain
from pathlib import Path

from cells import address
from onscreen import find, office

KEY_DELAY_MS = "60"
SETTLING_S = 2
# Without these, a new profile opens with dialogs that take the keys.
SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>"""


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], check=True, capture_output=True, text=True, timeout=120).stdout


def typed(text: str) -> list[tuple[str, str]]:
    return [("type", text), ("key", "Return")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("book", type=Path)
    parser.add_argument("--keys", dest="steps", action="append", default=[], type=typed)
    parser.add_argument("--press", dest="steps", action="append", type=lambda key: [("key", key)])
    parser.add_argument("--read", action="append", default=[], metavar="WHERE")
    parser.add_argument("--png", type=Path, metavar="FILE", help="save what the window shows")
    args = parser.parse_args()
    os.environ["SAL_USE_VCLPLUGIN"] = "gen"
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "profile/user").mkdir(parents=True)
        (Path(name) / "profile/user/registrymodifications.xcu").write_text(SETTINGS)
        with office(Path(name), "--nodefault") as desktop:
            document = desktop.loadComponentFromURL(args.book.resolve().as_uri(), "_blank", 0, ())
            window = xdotool("search", "--sync", "--onlyvisible", "--name", args.book.name).split()[0]
            whole_screen = xdotool("getdisplaygeometry").split()
            xdotool("windowmove", window, "0", "0", "windowsize", window, *whole_screen, "windowfocus", window)
            time.sleep(SETTLING_S)
            for action, keys in chain.from_iterable(args.steps):
                xdotool(action, "--delay", KEY_DELAY_MS, "--", keys)
            time.sleep(SETTLING_S)
            if args.png:
                subprocess.run(["import", "-window", "root", args.png], check=True)
            box = document.CurrentController.VisibleRange
            seen = f"{address(box.StartRow + 1, box.StartColumn + 1)}:{address(box.EndRow + 1, box.EndColumn + 1)}"
            cursor = document.CurrentSelection.RangeAddress
            text = {where: find(document, where).getCellByPosition(0, 0).String for where in args.read}
            document.close(True)
    print(json.dumps({"text": text, "seen": seen, "cursor": address(cursor.StartRow + 1, cursor.StartColumn + 1)}))


if __name__ == "__main__":
    main()
