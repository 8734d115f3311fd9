"""Questions, class lists and maps as CSV, which the library reads as it would a file."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

# A spreadsheet keeps this many digits of a float, and any more are rounding errors.
DIGITS = 15
# Outside this range, a pupil may well give a number in standard form.
MIN_ORDINARY, MAX_ORDINARY = 0.01, 1e6
HEADERS = {"questions": ["Question", "Answer", "Hint"], "pupils": ["Name"]}


def csv_of(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # The mark says that it is UTF-8, which is otherwise a guess.
    return text.getvalue().encode("utf-8-sig")


def is_series(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def text_of(value: Any) -> str:
    """A missing value is a blank cell, and a list is several right answers."""
    if is_series(value):
        return "|".join(map(text_of, value))
    if isinstance(value, str):
        return value
    # As None, NumPy and pandas spell one.
    if str(value) in ("None", "nan", "<NA>", "NaT"):
        return ""
    if isinstance(value, (float, np.floating)):
        # By way of `str`, a float32 gains no digits. Nor does an integer that pandas made a float gain a point.
        return f"{float(str(value)):.{DIGITS}g}"
    return str(value)


def answer_of(value: Any) -> str:
    """A float does not say whether it was written `3e8` or `300000000.0`, so both are right."""
    text = text_of(value)
    if not isinstance(value, (float, np.floating)) or not np.isfinite(value) or value == 0:
        return text
    number = float(text)
    in_full = np.format_float_positional(number, trim="-")
    if MIN_ORDINARY <= abs(number) < MAX_ORDINARY:
        return in_full
    standard = np.format_float_scientific(number, trim="-", exp_digits=1).replace("+", "")
    return f"{standard}|{in_full}" if len(in_full) <= DIGITS else standard


def table_of(setting: str, value: Any) -> bytes:
    """From rows, records, a dict of columns, a dict of answers, or a DataFrame."""
    header: list[Any] = HEADERS[setting]
    is_dict_of_columns = isinstance(value, Mapping) and all(is_series(value.get(name)) for name in header[:2])
    if is_dict_of_columns or hasattr(value, "columns"):
        index_name = getattr(getattr(value, "index", None), "name", None)
        if index_name in header and index_name not in value.columns:
            value = value.reset_index()
        labels = list(getattr(value, "columns", value))
        # A pandas column gives its own float32 only through `array`. As a float, 9.81 would gain digits.
        rows = list(zip(*(getattr(value[label], "array", value[label]) for label in labels)))
        # Columns that nobody named are numbered.
        header = header if labels == list(range(len(labels))) else labels
    else:
        rows = list(value.items() if isinstance(value, Mapping) else value)
    records = [row for row in rows if isinstance(row, Mapping)]
    if records:
        header = list(dict.fromkeys(name for record in records for name in record))
        rows = [tuple(map(row.get, header)) if isinstance(row, Mapping) else row for row in rows]
    answers = {column for column, label in enumerate(header) if str(label).strip().lower() == "answer"}

    def texts_of(row: Any) -> list[str]:
        cells = enumerate(row if is_series(row) else [row])
        return [answer_of(cell) if column in answers else text_of(cell) for column, cell in cells]

    return csv_of(map(texts_of, [header, *rows]))
