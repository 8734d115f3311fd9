#!/usr/bin/env python3
"""Judge a workbook of frames from outside, with the standard library alone.

    cells.py BOOK [--package-only] [--png FOLDER]

Prints what the workbook holds and every fault; exits 1 if there is one. --package-only leaves
out the rules for frame sheets, for a workbook that is mostly someone else's. The package rules
are the ones whose breach makes Excel offer to repair a file.
"""

import argparse
import posixpath
import re
import struct
import sys
import xml.etree.ElementTree as ET
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

Place = tuple[int, int]  # (row, column), both from 1
Picture = list[list[str | None]]  # rows of "RRGGBB", None where there is no fill

FRAME_SHEET = re.compile(r"RENDER|Frame \d+|Gen \d+")
SHEET_ORDER = """sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr
conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks
colBreaks customProperties cellWatches ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF picture
oleObjects controls webPublishItems tableParts extLst""".split()
STYLE_ORDER = "numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst".split()
DIGIT_PIXELS = 7  # Arial 10 and Calibri 11 at 96 dots an inch


def tag(node: ET.Element) -> str:
    return node.tag.rpartition("}")[2]


def place(address: str) -> Place:
    parts = re.fullmatch(r"\$?([A-Z]+)\$?(\d+)", address)
    if parts is None:
        raise ValueError(f"{address!r} is no cell address")
    letters, digits = parts.groups()
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - 64
    return int(digits), column


def address(row: int, column: int) -> str:
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(65 + rest) + letters
    return f"{letters}{row}"


def write_png(picture: Picture, path: Path, scale: int = 6) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = (b"\0" + b"".join(bytes.fromhex(c + "FF" if c else "00000000") * scale for c in row) for row in picture)
    head = struct.pack(">IIBBBBB", len(picture[0]) * scale, len(picture) * scale, 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(row * scale for row in rows))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))


class Book:
    def __init__(self, path: str | Path) -> None:
        self.zip = zipfile.ZipFile(path)
        main = next(part for kind, part in self.links("").values() if kind == "officeDocument")
        links = self.links(main)
        self.workbook = self.xml(main)
        self.sheets = {
            sheet.attrib["name"]: links[next(v for k, v in sheet.attrib.items() if k.endswith("}id"))][1]
            for sheet in self.workbook.iterfind("{*}sheets/{*}sheet")
        }
        names = self.workbook.iterfind("{*}definedNames/{*}definedName")
        self.names = {(n.attrib["name"], n.get("localSheetId")): n.text or "" for n in names}
        parts = dict(links.values())
        self.styles = self.xml(parts["styles"]) if "styles" in parts else ET.Element("styleSheet")
        shared = self.xml(parts["sharedStrings"]) if "sharedStrings" in parts else ET.Element("sst")
        self.strings = ["".join(t.text or "" for t in item.iterfind(".//{*}t")) for item in shared]
        self.indexed = [c.attrib["rgb"][-6:].upper() for c in self.styles.iterfind("{*}colors/{*}indexedColors/*")]
        self.fills = [self.fill_colour(fill) for fill in self.styles.iterfind("{*}fills/*")]
        self.formats = [int(xf.get("fillId", 0)) for xf in self.styles.iterfind("{*}cellXfs/*")]

    def xml(self, part: str) -> ET.Element:
        return ET.fromstring(self.zip.read(part))

    def links(self, part: str) -> dict[str, tuple[str, str]]:
        """The relationships of a part inside the package: id -> (kind, target)."""
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: (
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(link.attrib["Target"]))).lstrip("/"),
            )
            for link in self.xml(posixpath.join(folder, "_rels", name + ".rels"))
            if link.get("TargetMode") != "External" and not link.attrib["Target"].startswith("#")
        }

    def fill_colour(self, fill: ET.Element) -> str | None:
        colour = fill.find("{*}patternFill[@patternType='solid']/{*}fgColor")
        if colour is None:
            return None
        index = int(colour.get("indexed", len(self.indexed)))
        return self.indexed[index] if index < len(self.indexed) else colour.get("rgb", "")[-6:].upper() or None

    def cells(self, sheet: str) -> Iterator[tuple[Place, ET.Element]]:
        for cell in self.xml(self.sheets[sheet]).iterfind("{*}sheetData/*/{*}c"):
            yield place(cell.attrib["r"]), cell

    def colours(self, sheet: str) -> dict[Place, str]:
        found = ((at, self.fills[self.formats[int(cell.get("s", 0))]]) for at, cell in self.cells(sheet))
        return {at: colour for at, colour in found if colour}

    def values(self, sheet: str) -> dict[Place, str]:
        found = {}
        for at, cell in self.cells(sheet):
            text = cell.findtext("{*}v") or "".join(t.text or "" for t in cell.iterfind(".//{*}t"))
            if text:
                found[at] = self.strings[int(text)] if cell.get("t") == "s" else text
        return found

    def frame(self, sheet: str) -> Picture:
        """The fills from B2 (or A1, if they start there) to the last filled row and column."""
        colours = self.colours(sheet)
        rows, columns = zip(*colours) if colours else ((2,), (2,))
        across = range(min(2, *columns), max(columns) + 1)
        return [[colours.get((r, c)) for c in across] for r in range(min(2, *rows), max(rows) + 1)]

    def frame_sheets(self) -> list[str]:
        return [name for name in self.sheets if FRAME_SHEET.fullmatch(name)]

    def package_faults(self) -> Iterator[str]:
        parts = [name for name in self.zip.namelist() if not name.endswith("/")]
        known = {name.lower() for name in parts}
        if len(known) < len(parts):
            yield "two zip entries have one name"
        if broken := self.zip.testzip():
            yield f"{broken}: wrong CRC"
        types = self.xml("[Content_Types].xml")
        by_ending = {t.attrib["Extension"].lower() for t in types if tag(t) == "Default"}
        by_name = {t.attrib["PartName"].lstrip("/").lower() for t in types if tag(t) == "Override"}
        for part in parts:
            has_type = part.lower() in by_name or part.rpartition(".")[2].lower() in by_ending
            if not has_type and part != "[Content_Types].xml":
                yield f"{part}: no content type"
            if part.endswith(".rels"):
                folder, name = posixpath.split(part)
                for _, target in self.links(posixpath.join(posixpath.dirname(folder), name[:-5])).values():
                    if target.lower() not in known:
                        yield f"{part}: points at the missing {target}"
        yield from self.workbook_faults(by_name)
        yield from self.style_faults()
        for sheet in self.sheets:
            yield from (f"{sheet}: {fault}" for fault in self.sheet_faults(sheet))

    def workbook_faults(self, typed_parts: set[str]) -> Iterator[str]:
        listed = self.workbook.findall("{*}sheets/{*}sheet")
        for key in ("name", "sheetId"):
            if len({sheet.attrib[key].lower() for sheet in listed}) < len(listed):
                yield f"two sheets have one {key}"
        for name, part in self.sheets.items():
            if not re.fullmatch(r"[^\[\]:*?/\\]{1,31}", name) or name.lower() == "history":
                yield f"{name!r} is no legal sheet name"
            if part.lower() not in typed_parts:
                yield f"{part}: no content type of its own"
        for node in self.workbook.iter():
            for key in ("localSheetId", "activeTab"):
                if int(node.get(key, 0)) >= len(listed):
                    yield f"{key} points past the last sheet"

    def style_faults(self) -> Iterator[str]:
        yield from order_faults(self.styles, STYLE_ORDER)
        for group in self.styles:
            if tag(group) in ("fills", "cellXfs") and int(group.get("count", len(group))) != len(group):
                yield f"{tag(group)}: count is {group.get('count')} but there are {len(group)}"
        if len(self.formats) > 65430:
            yield f"{len(self.formats)} cell formats are more than Excel opens"
        if max(self.formats, default=0) >= max(len(self.fills), 1):
            yield "a cell format points past the last fill"

    def sheet_faults(self, sheet: str) -> Iterator[str]:
        root = self.xml(self.sheets[sheet])
        if tag(root) != "worksheet":
            return
        yield from order_faults(root, SHEET_ORDER)
        last, last_row = (0, 0), 0
        for row in root.iterfind("{*}sheetData/{*}row"):
            number = int(row.get("r", last_row + 1))
            if number <= last_row:
                yield f"row {number} is out of order"
                return
            last_row = number
            for cell in row.iterfind("{*}c[@r]"):
                at = place(cell.attrib["r"])
                if at[0] != number or at <= last:
                    yield f"{cell.get('r')} is out of order"
                    return
                if int(cell.get("s", 0)) >= max(len(self.formats), 1):
                    yield f"{cell.get('r')} points past the last cell format"
                    return
                last = at

    def frame_faults(self) -> Iterator[str]:
        used: set[str] = set()
        for sheet in self.frame_sheets():
            root = self.xml(self.sheets[sheet])
            if any(cell.get("r") is None for cell in root.iterfind("{*}sheetData/*/{*}c")):
                yield f"{sheet}: a cell has no r address"
                continue
            colours = self.colours(sheet)
            used.update(colours.values())
            view = root.find("{*}sheetViews/{*}sheetView")
            if view is None or view.get("showGridLines") not in ("0", "false"):
                yield f"{sheet}: grid lines show"
            for at in {min(colours), max(colours)} if colours else ():
                wide, high = cell_pixels(root, at)
                if not wide or wide != high:
                    yield f"{sheet}: {address(*at)} is {wide} by {high} pixels, not a set square"
        if len(used) > 56:
            yield f"the frames use {len(used)} colours"
        if len(self.indexed) != 64:
            yield f"the indexed palette has {len(self.indexed)} entries, not 8 + 56"
        elif stray := used - set(self.indexed[8:]):
            yield f"{len(stray)} frame colours are not in the indexed palette"


def order_faults(parent: ET.Element, order: list[str]) -> Iterator[str]:
    ranks = [order.index(tag(child)) for child in parent if tag(child) in order]
    if ranks != sorted(ranks):
        yield f"the children of <{tag(parent)}> are out of the schema's order"


def cell_pixels(sheet: ET.Element, at: Place) -> tuple[int, int]:
    """Width and height as Excel works them out; 0 where the file leaves it to the program."""
    spans = (c for c in sheet.iterfind("{*}cols/*") if int(c.attrib["min"]) <= at[1] <= int(c.attrib["max"]))
    width = next((float(c.attrib["width"]) for c in spans if c.get("customWidth") in ("1", "true")), 0)
    row = sheet.find(f"{{*}}sheetData/{{*}}row[@r='{at[0]}']")
    height = float(row.get("ht", 0)) if row is not None and row.get("customHeight") in ("1", "true") else 0
    return int((256 * width + 128 // DIGIT_PIXELS) / 256 * DIGIT_PIXELS), round(height * 96 / 72)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("book")
    parser.add_argument("--package-only", action="store_true")
    parser.add_argument("--png", type=Path, metavar="FOLDER", help="save each frame as a picture")
    args = parser.parse_args()
    try:
        book = Book(args.book)
        faults = list(book.package_faults())
    except (OSError, zipfile.BadZipFile, ET.ParseError) as fault:
        raise SystemExit(f"{args.book} cannot be read as a workbook: {fault}") from None
    if not args.package_only:
        faults += book.frame_faults()
    if args.png:
        args.png.mkdir(parents=True, exist_ok=True)
        for sheet in book.frame_sheets():
            write_png(book.frame(sheet), args.png / f"{sheet}.png")
    print(*faults[:20], sep="\n", end="\n" if faults else "")
    print(f"{len(book.sheets)} sheets, {len(book.frame_sheets())} frames, {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
