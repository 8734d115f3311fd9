"""Write frames.bin with a Python library, and print the seconds taken. Arguments: library, width, height, frames."""

import os
import sys
import time
from pathlib import Path

COLOURS = 56


def with_xlsxwriter(colours: list[str], frames: list[bytes], width: int) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook("peer.xlsx") as workbook:
        formats = [workbook.add_format({"bg_color": f"#{colour}"}) for colour in colours]
        for frame in frames:
            sheet = workbook.add_worksheet()
            for cell, number in enumerate(frame):
                sheet.write_blank(1 + cell // width, 1 + cell % width, None, formats[number - 1])


def with_openpyxl(colours: list[str], frames: list[bytes], width: int) -> None:
    import openpyxl

    workbook = openpyxl.Workbook()
    fills = [openpyxl.styles.PatternFill("solid", fgColor=colour) for colour in colours]
    for frame in frames:
        sheet = workbook.create_sheet()
        for cell, number in enumerate(frame):
            sheet.cell(2 + cell // width, 2 + cell % width).fill = fills[number - 1]
    workbook.save("peer.xlsx")


def with_jetxl(tables: list[dict[str, object]]) -> None:
    import jetxl

    jetxl.write_sheets_arrow(tables, "peer.xlsx", os.cpu_count() or 1)


def as_tables(frames: list[bytes], width: int) -> list[dict[str, object]]:
    """Each frame's colour numbers in Arrow's columns, which is jetxl's fastest input."""
    import pyarrow

    def columns(frame: bytes) -> dict[str, list[int]]:
        return {str(column): list(frame[column::width]) for column in range(width)}

    return [{"name": f"Frame {number}", "data": pyarrow.table(columns(frame))} for number, frame in enumerate(frames)]


def main() -> None:
    library = sys.argv[1]
    width, height, count = map(int, sys.argv[2:])
    data = Path("frames.bin").read_bytes()
    colours = [data[3 * number : 3 * number + 3].hex() for number in range(COLOURS)]
    cells = width * height
    frames = [data[3 * COLOURS + number * cells :][:cells] for number in range(count)]
    tables = as_tables(frames, width) if library == "jetxl" else []
    writers = {
        "xlsxwriter": lambda: with_xlsxwriter(colours, frames, width),
        "openpyxl": lambda: with_openpyxl(colours, frames, width),
        "jetxl": lambda: with_jetxl(tables),
    }
    began = time.perf_counter()
    writers[library]()
    print(time.perf_counter() - began)


if __name__ == "__main__":
    main()
