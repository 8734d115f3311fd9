#!/usr/bin/env python3
"""List what a workbook holds that Excel or Google Sheets would take badly, though the validator lets it pass.

    excel_forms.py BOOK...

Prints one JSON object for each: `faults`, the count of `formulas`, the `padded_cells` that Google Sheets is
reported to count, and the most `frozen_pixels` of any sheet. Exits 1 if there is a fault. docs/excel.md has the sources.
"""

import json
import re
import sys
import xml.etree.ElementTree as ET
from collections.abc import Iterator

from cells import Book, Place, place

MAX_FORMULA, MAX_LITERAL, MAX_NESTING = 8192, 255, 64
PADDED_ROWS, PADDED_COLUMNS = 1000, 26
LITERAL = re.compile(r'"(?:[^"]|"")*"')
NUMBER = re.compile(r"\s*-?\d+(\.\d+)?\s*")
SPACE_IN_CELL_TAG = re.compile(rb'<c [^>]*" +/?>')


def nesting(code: str) -> int:
    is_call: list[bool] = []
    deepest = 0
    for mark in re.findall(r"\w?\(|\)", code):
        if mark == ")":
            is_call.pop()
        else:
            is_call.append(mark != "(")
            deepest = max(deepest, sum(is_call))
    return deepest


def formula_faults(text: str, is_shared: bool) -> Iterator[str]:
    code = LITERAL.sub('""', text)
    if is_shared and "!" in code:
        yield "a shared formula names a sheet"
    if len(text) > MAX_FORMULA:
        yield "a formula is too long"
    if any(len(literal[1:-1].replace('""', '"')) > MAX_LITERAL for literal in LITERAL.findall(text)):
        yield "a text in a formula is too long"
    if nesting(code) > MAX_NESTING:
        yield "a formula is nested too deeply"


def ignoring(sheet: ET.Element, kind: str) -> list[tuple[Place, Place]]:
    """The corners of each range in which Excel is told to flag no cell for this reason."""
    rules = sheet.iterfind(f"{{*}}ignoredErrors/*[@{kind}='1']")
    ranges = (cells.split(":") for rule in rules for cells in rule.attrib["sqref"].split())
    return [(place(corners[0]), place(corners[-1])) for corners in ranges]


def is_within(cell: ET.Element, ranges: list[tuple[Place, Place]]) -> bool:
    row, column = place(cell.attrib["r"])
    return any(top <= row <= bottom and left <= column <= right for (top, left), (bottom, right) in ranges)


def cell_faults(book: Book, sheet: ET.Element) -> Iterator[tuple[str, str]]:
    """Each fault, with its cell."""
    quiet_formulas, quiet_texts = ignoring(sheet, "formula"), ignoring(sheet, "numberStoredAsText")
    for cell in sheet.iterfind("{*}sheetData/*/{*}c[@r]"):
        at, formula = cell.attrib["r"], cell.find("{*}f")
        if formula is not None and formula.text:
            yield from ((fault, at) for fault in formula_faults(formula.text, formula.get("t") == "shared"))
            if not is_within(cell, quiet_formulas):
                yield "a formula may get a green triangle", at
        elif cell.get("t") in ("s", "inlineStr"):
            stored = "".join(cell.itertext())
            text = book.strings[int(stored)] if cell.get("t") == "s" else stored
            if NUMBER.fullmatch(text) and not is_within(cell, quiet_texts):
                yield "digits stored as text get a green triangle", at


def frozen_pixels(sheet: ET.Element) -> int:
    pane, look = sheet.find("{*}sheetViews/*/{*}pane"), sheet.find("{*}sheetFormatPr")
    frozen = 0 if pane is None else int(float(pane.get("ySplit", 0)))
    usual = float(look.get("defaultRowHeight", 15)) if look is not None else 15
    rows = sheet.iterfind("{*}sheetData/*")
    points = {int(row.get("r", 0)): 0 if row.get("hidden") else float(row.get("ht", usual)) for row in rows}
    return round(sum(points.get(row, usual) for row in range(1, frozen + 1)) * 4 / 3)


def report(path: str) -> dict[str, object]:
    book = Book(path)
    faults: dict[str, str] = {}
    formulas = padded = frozen = 0
    for name, part in book.sheets.items():
        sheet = book.xml(part)
        extent = sheet.find("{*}dimension")
        rows, columns = place(extent.get("ref", "A1").split(":")[-1]) if extent is not None else (1, 1)
        padded += max(rows, PADDED_ROWS) * max(columns, PADDED_COLUMNS)
        frozen = max(frozen, frozen_pixels(sheet))
        formulas += len(sheet.findall("{*}sheetData/*/*/{*}f"))
        for fault, cell in cell_faults(book, sheet):
            faults.setdefault(f"{name}: {fault}", f", first in {cell}")
        if SPACE_IN_CELL_TAG.search(book.zip.read(part)):
            faults[f"{name}: a cell's tag is padded with spaces"] = ""
    listed = [fault + where for fault, where in faults.items()]
    return {"faults": listed, "formulas": formulas, "padded_cells": padded, "frozen_pixels": frozen}


if __name__ == "__main__":
    reports = [report(path) for path in sys.argv[1:]]
    print(*map(json.dumps, reports), sep="\n")
    sys.exit(any(each["faults"] for each in reports))
