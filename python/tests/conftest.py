import numpy as np
import openpyxl
import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def rng():
    return np.random.default_rng(35)


@pytest.fixture
def frames(rng):
    """Three frames of 40 colours, so that each stays exact."""
    return rng.integers(0, 256, (40, 3), np.uint8)[rng.integers(0, 40, (3, 5, 7))]


@pytest.fixture
def fills():
    """Each frame's fills as openpyxl reads them, with -1 for none."""

    def read(file):
        book = openpyxl.load_workbook(file)

        def rgb(cell):
            if cell.fill.fill_type != "solid":
                return [-1] * 3
            colour = cell.fill.fgColor
            return list(bytes.fromhex(book._colors[colour.indexed] if colour.type == "indexed" else colour.rgb)[-3:])

        sheets = [sheet for sheet in book if sheet.title.startswith(("Frame", "RENDER", "Gen"))]
        return np.array([[[rgb(cell) for cell in row] for row in sheet.iter_rows(2, min_col=2)] for sheet in sheets])

    return read
