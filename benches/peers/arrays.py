"""Time each call that standard input names, on frames.rgb, and print its seconds."""

import sys
import time
import warnings
from collections.abc import Callable

import numpy as np
import sheetcast
from write_frames import with_openpyxl, with_xlsxwriter

HEIGHT, WIDTH = 64, 96


def read_with_openpyxl() -> list[list[str]]:
    """Its quickest way: read-only, with each style's colour looked up once."""
    import openpyxl

    colours: dict[int, str] = {}
    frames = []
    for sheet in openpyxl.load_workbook("ours.xlsx", read_only=True):
        frame = []
        for row in sheet.iter_rows(min_row=2, min_col=2):
            for cell in row:
                if cell._style_id not in colours:
                    colours[cell._style_id] = cell.fill.fgColor.value
                frame.append(colours[cell._style_id])
        frames.append(frame)
    return frames


def main() -> None:
    warnings.simplefilter("ignore", sheetcast.SheetcastNote)
    rgb = np.fromfile("frames.rgb", np.uint8).reshape(-1, HEIGHT, WIDTH, 3)
    # The peers cannot fit a palette, so they are given ours, and each cell's number in it.
    codes, numbers = np.unique(sheetcast.show(rgb).frames @ np.array([1 << 16, 1 << 8, 1]), return_inverse=True)
    colours = [f"{code:06X}" for code in codes]
    frames = [frame.tobytes() for frame in (numbers + 1).astype(np.uint8).reshape(len(rgb), -1)]
    calls: dict[str, Callable[[], object]] = {
        "write": lambda: sheetcast.write("ours.xlsx", rgb),
        "read": lambda: sheetcast.read("ours.xlsx"),
        "xlsxwriter": lambda: with_xlsxwriter(colours, frames, WIDTH),
        "openpyxl": lambda: with_openpyxl(colours, frames, WIDTH),
        "openpyxl-read": read_with_openpyxl,
    }
    for line in sys.stdin:
        began = time.perf_counter()
        try:
            calls[line.strip()]()
            print(time.perf_counter() - began, flush=True)
        except ImportError:
            print("skipped", flush=True)


if __name__ == "__main__":
    main()
