"""A call's source and keywords, as the library takes them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _arrays, _colours, _native, _tables
from ._clip import ColourClip
from ._errors import wrong
from ._types import Rgb

# Names for what is in memory. No file on Windows can have one, and few elsewhere do.
ARRAY = "<array>"
# With any of these, the caller has said what a map's numbers mean.
SYMBOL_SETTINGS = {"wall", "floor", "symbol_meanings"}
LIFE_SETTINGS = {"rule", "edge", "generations"}


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def bytes_of(source: Any) -> bytes:
    data = source if isinstance(source, (bytes, bytearray)) else source.read()
    # A file that was just written is at its end.
    if not data and hasattr(source, "seekable") and source.seekable():
        source.seek(0)
        data = source.read()
    return data.encode("utf-8-sig") if isinstance(data, str) else bytes(data)


def address_of(row: int, column: int) -> str:
    """Both count from 1."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


class Call:
    """Its settings are checked when it is made."""

    def __init__(self, command: str, keywords: Mapping[str, Any]) -> None:
        self.command = command
        self.input = ARRAY
        self.clip: _native.Clip | None = None
        self.files: dict[str, bytes] = {}
        self.settings: dict[str, str] = {}
        for name, value in keywords.items():
            self.set(name.rstrip("_"), value)
        if self.settings.get("flipbook") == "yes" and "name" in self.settings:
            remedy = "leave out `name`; or to keep several runs in one workbook, leave out `flipbook`"
            raise wrong("a workbook holds one flipbook, which takes no `name`", remedy)
        self.job()

    def job(self, command: str | None = None) -> _native.Job:
        settings, files = list(self.settings.items()), list(self.files.items())
        return _native.Job(command or self.command, self.input, settings, files, self.clip)

    def __getstate__(self) -> dict[str, Any]:
        """A clip is a temporary file, so its pictures go in its place."""
        if self.clip is None:
            return vars(self)
        pictures, _ = _native.Job("export", ARRAY, [], [], self.clip).pictures(None)
        return {**vars(self), "clip": _arrays.frames_of(pictures)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["clip"] is not None:
            self._read_pictures(state["clip"])

    def set(self, name: str, value: Any) -> None:
        if value is not None:
            self.settings[name] = self._text_of(name, value)

    def set_palette(self, colours: list[Rgb]) -> None:
        self.settings["palette"] = self._given("<palette>.hex", "\n".join(map(_colours.hex_of, colours)).encode())

    def _given(self, name: str, data: bytes) -> str:
        self.files[name] = data
        return name

    def _text_of(self, name: str, value: Any) -> str:
        if isinstance(value, (bool, np.bool_)):
            return "yes" if value else "no"
        if name == "background":
            return _colours.hex_of(_colours.rgb_of(value))
        if isinstance(value, os.PathLike):
            return ("@" if name == "moves" else "") + os.fsdecode(value)
        if isinstance(value, str) or not isinstance(value, Iterable):
            return str(value)
        if name == "palette":
            self.set_palette([_colours.rgb_of(colour) for colour in value])
            return self.settings[name]
        if name in _tables.HEADERS:
            return self._given(f"<{name}>", _tables.table_of(name, value))
        return ("x" if name in ("size", "cells") else ",").join(map(str, value))

    def read_from(self, source: Any) -> Call:
        """Makes `source` the input: a file, rows of text, a map or a board as an array, or a picture."""
        if is_path(source):
            self.input = os.fsdecode(source)
            if "\n" in self.input:
                raise wrong(
                    "a string is a file's name, and this has several lines", "give a map as `text.splitlines()`"
                )
        elif not _arrays.is_image(source) and (isinstance(source, (bytes, bytearray)) or hasattr(source, "read")):
            name = getattr(source, "name", None)
            self.input = self._given(
                "<file>" + (os.path.splitext(name)[1] if isinstance(name, str) else ""), bytes_of(source)
            )
        elif isinstance(source, (list, tuple)) and source and all(isinstance(row, str) for row in source):
            self.input = self._given("<rows>", "\n".join(row.rstrip("\r\n") for row in source).encode("utf-8-sig"))
            self._settle_kind()
        elif _arrays.is_array(source) and self.command != "mystery" and self.settings.get("as") != "picture":
            self._read_array(source)
        else:
            self._read_pictures(source)
        return self

    def _settle_kind(self) -> None:
        """Cells that a program gives are a map, or with Life's command or settings a board, and never a guess."""
        is_life = self.command == "life" or LIFE_SETTINGS & self.settings.keys()
        self.settings.setdefault("as", "life" if is_life else "grid")

    def _read_array(self, source: Any) -> None:
        try:
            cells = np.asarray(source)
        except ValueError:
            raise wrong("its rows are not all of one length", "give a rectangular array") from None
        if cells.ndim > 2 and self.command in ("render", "export"):
            return self._read_pictures(source)
        if cells.ndim != 2 or cells.size == 0:
            raise wrong(f"a map or a board cannot have the shape {cells.shape}", "give (rows, columns)")
        is_whole = cells.dtype.kind in "bui" or cells.dtype.kind == "f" and bool(np.all(cells % 1 == 0))
        if not is_whole and cells.dtype.kind not in "UO":
            raise wrong(f"a map or a board cannot hold these {cells.dtype} values", "give whole numbers or strings")
        rows = cells.astype(np.int64).tolist() if is_whole else [map(_tables.text_of, row) for row in cells]
        self.input = self._given(ARRAY, _tables.csv_of(rows))
        self._settle_kind()
        self.settings.setdefault("range", f"A1:{address_of(*cells.shape)}")
        if is_whole and self.settings["as"] in ("grid", "life") and not SYMBOL_SETTINGS & self.settings.keys():
            self.settings["symbol_meanings"] = "none"

    def _read_pictures(self, source: Any) -> None:
        clip = ColourClip(None)
        for frame in _arrays.split(source, has_colour_map=False):
            clip.push(frame)
        if clip.count == 0:
            raise wrong("the source is empty", "give a file, a map, a board or a picture")
        self.clip = clip.finish()
