"""Exceptions and warnings."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable, Sequence
from types import FrameType


class SheetcastError(Exception):
    """Why something could not be done.

    Attributes:
        cause: What is wrong.
        remedy: What to do about it.
        place: Where it is, such as `maze.xlsx, MAP!F7`. It may be empty.
        file, sheet, cell: The parts of the place, or None.
        others: More errors that were found with this one.
    """

    def __init__(
        self,
        message: str,
        *,
        cause: str = "",
        remedy: str = "",
        place: str = "",
        file: str | None = None,
        sheet: str | None = None,
        cell: str | None = None,
        others: Sequence[SheetcastError] = (),
    ) -> None:
        super().__init__(message)
        self.cause, self.remedy, self.others = cause, remedy, list(others)
        self.place, self.file, self.sheet, self.cell = place, file, sheet, cell


class CallError(SheetcastError, TypeError, ValueError):
    """An argument is wrong: an unknown setting, a bad value, a shape or a dtype."""


class FileError(SheetcastError, OSError):
    """A file cannot be read or written, or is open in another program."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


class RefusedError(FileError, FileExistsError):
    """Writing would lose someone's work."""


class SheetcastWarning(UserWarning):
    """Something is allowed, but is likely a mistake. It may have a `sheet` and a `cell`."""

    sheet: str | None = None
    cell: str | None = None


class SheetcastNote(SheetcastWarning):
    """Something was guessed, reduced or left out."""


# Tracebacks then name them as callers do.
for _class in (SheetcastError, CallError, FileError, MissingFileError, RefusedError, SheetcastWarning, SheetcastNote):
    _class.__module__ = "sheetcast"


def wrong(cause: str, remedy: str) -> CallError:
    return CallError(f"{cause}\n  help: {remedy}", cause=cause, remedy=remedy)


def file_error(kind: type[FileError], name: str, cause: str, remedy: str) -> FileError:
    return kind(f"{name}: {cause}\n  help: {remedy}", cause=cause, remedy=remedy, place=name, file=name)


def warn(notes: Iterable[tuple[bool, str, str | None, str | None]]) -> None:
    """Issues each at the caller's line. They are as `_native` gives them."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for is_warning, text, sheet, cell in notes:
        warning = SheetcastWarning(text) if is_warning else SheetcastNote(text)
        warning.sheet, warning.cell = sheet, cell
        warnings.warn(warning, stacklevel=level)
