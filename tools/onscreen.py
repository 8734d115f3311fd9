#!/usr/bin/python3
"""Open a workbook in LibreOffice, type into it as a person would, and report what shows.

    onscreen.py BOOK [--show WHERE] [--recalculate] [--type WHERE=TEXT]... [--read WHERE]... [--stepwise] [--png FILE]

WHERE is a defined name (its first cell, for --type), NAME@ROW,COLUMN counted from 0 inside it, or
Sheet!B2:C3. --show defaults to the name Screen. Prints JSON: `colours` (rows of RRGGBB, conditional
formats applied), `text` (of each --read), `errors` (cells in the workbook that show one), and the seconds
taken to open and to recalculate after each entry. With --stepwise, `steps` has the values of each --read after
each entry. LibreOffice trusts stored results: look both with and
without --recalculate, which works every formula out afresh. Needs Debian's libreoffice-calc and python3-uno.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import uno
from cells import Picture, Place, write_png
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import DisposedException
from com.sun.star.sheet.FormulaResult import ERROR


def options(**values: Any) -> tuple[PropertyValue, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


@contextmanager
def office(folder: Path, mode: str = "--headless") -> Iterator[Any]:
    pipe = f"pipe,name=onscreen{os.getpid()};urp;"
    command = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", mode, f"--accept={pipe}"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        with suppress(NoConnectException):
            context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
            break
        time.sleep(0.1)
    else:
        process.terminate()
        raise SystemExit("LibreOffice did not start")
    desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
    try:
        yield desktop
    finally:
        with suppress(DisposedException):
            desktop.terminate()
        process.wait()


def without_results(book: Path, folder: Path) -> Path:
    """A copy with no stored results, so that LibreOffice must work each one out."""
    with zipfile.ZipFile(book) as source, zipfile.ZipFile(folder / book.name, "w") as copy:
        for part in source.namelist():
            body = source.read(part)
            copy.writestr(
                part, re.sub(rb"(</f>|<f [^>]*/>)<v[ >][^<]*</v>", rb"\1", body) if part.endswith(".xml") else body
            )
    return folder / book.name


def find(document: Any, where: str) -> Any:
    if "!" in where:
        sheet, _, cells = where.rpartition("!")
        return document.Sheets.getByName(sheet).getCellRangeByName(cells)
    name, _, inside = where.partition("@")
    if not document.NamedRanges.hasByName(name):
        raise SystemExit(f"the workbook defines no name {name}")
    cells = document.NamedRanges.getByName(name).ReferredCells
    return cells.getCellByPosition(*map(int, reversed(inside.split(",")))) if inside else cells


def shown_colours(document: Any, cells: Any, folder: Path) -> Picture:
    """Only the HTML export applies conditional formats, and it crops to the cells with content."""
    box, sheet = cells.RangeAddress, cells.Spreadsheet
    document.enableAutomaticCalculation(False)  # so the corner marks feed no formula
    for column, row in ((0, 0), (box.EndColumn + 1, box.EndRow + 1)):
        if not sheet.getCellByPosition(column, row).Formula:
            sheet.getCellByPosition(column, row).String = "."
    sheet.getCellRangeByPosition(0, 0, box.EndColumn, box.EndRow).Rows.IsVisible = True
    sheet.getCellRangeByPosition(0, 0, box.EndColumn, box.EndRow).Columns.IsVisible = True
    page = folder / "page.html"
    document.storeToURL(page.as_uri(), options(FilterName="HTML (StarCalc)"))
    html = page.read_text(errors="replace")
    start = html.find(f'NAME="table{box.Sheet}"')
    table = html[html.index("<table", max(start, 0)) :].partition("</table>")[0]
    shown: dict[Place, str | None] = {}
    for r, line in enumerate(table.split("<tr")[1:]):
        c = 0
        for attributes in re.findall(r"<td([^>]*)>", line):
            while (r, c) in shown:
                c += 1
            colour = re.search(r'bgcolor="#(\w{6})"', attributes)
            down, across = (int(m[1]) if (m := re.search(k + r"span=(\d+)", attributes)) else 1 for k in ("row", "col"))
            shown |= {(r + y, c + x): colour[1].upper() if colour else None for y in range(down) for x in range(across)}
    columns = range(box.StartColumn, box.EndColumn + 1)
    return [[shown.get((r, c)) for c in columns] for r in range(box.StartRow, box.EndRow + 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("book", type=Path)
    parser.add_argument("--show", default="Screen", metavar="WHERE")
    parser.add_argument("--type", action="append", default=[], metavar="WHERE=TEXT")
    parser.add_argument("--preset", action="append", default=[], metavar="WHERE=TEXT", help="typed first, untimed")
    parser.add_argument("--read", action="append", default=[], metavar="WHERE")
    parser.add_argument("--stepwise", action="store_true")
    parser.add_argument("--recalculate", action="store_true")
    parser.add_argument("--png", type=Path, metavar="FILE", help="save the colours as a picture, and leave them out")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, office(Path(name)) as desktop:
        book = without_results(args.book, Path(name)) if args.recalculate else args.book.resolve()
        began = time.perf_counter()
        document = desktop.loadComponentFromURL(book.as_uri(), "_blank", 0, options(Hidden=True))
        if document is None:
            raise SystemExit(f"LibreOffice cannot open {args.book}")
        report: dict[str, Any] = {"open_s": round(time.perf_counter() - began, 3), "entry_s": [], "steps": []}
        cells = find(document, args.show)
        for entry in args.preset:
            where, _, text = entry.partition("=")
            find(document, where).getCellByPosition(0, 0).Formula = text
        for entry in args.type:
            where, _, text = entry.partition("=")
            began = time.perf_counter()
            find(document, where).getCellByPosition(0, 0).Formula = text
            cells.getDataArray()  # recalculation is lazy
            report["entry_s"].append(round(time.perf_counter() - began, 3))
            if args.stepwise:
                report["steps"].append({where: find(document, where).getDataArray() for where in args.read})
        report["text"] = {where: find(document, where).getCellByPosition(0, 0).String for where in args.read}
        bad = (box for sheet in document.Sheets for box in sheet.queryFormulaCells(ERROR).RangeAddresses)
        report["errors"] = sum((b.EndRow - b.StartRow + 1) * (b.EndColumn - b.StartColumn + 1) for b in bad)
        colours = shown_colours(document, cells, Path(name))
        document.close(True)
    if args.png:
        write_png(colours, args.png)
    print(json.dumps(report if args.png else report | {"colours": colours}))


if __name__ == "__main__":
    main()
