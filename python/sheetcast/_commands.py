"""The commands, as functions, and reading frames back."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any

from . import _arrays, _colours
from ._call import Call
from ._errors import warn
from ._output import Destination
from ._result import Result
from ._types import Colour, Output, Pixels, Source, Workbook


def run(
    command: str, source: Source, output: Any, into: Any, format: str | None, settings: Mapping[str, Any]
) -> Result:
    call = Call(command, settings).read_from(source)
    if output is None and not into and command in ("render", "export", "life"):
        frames, notes = call.job().frames(sys.maxsize, _colours.WHITE)
        warn(notes)
        return Result(call, None, _arrays.frames_of(frames))
    destination = Destination(output, into, format)
    destination.write(call.job())
    return Result(call, destination.path)


def render(
    source: Source,
    output: Output | None = None,
    *,
    into: bool | Workbook | None = None,
    format: str | None = None,
    **settings: Any,
) -> Result:
    """Draws one frame of a map, a board, a tile world or a picture.

        sheetcast.render(["#####", "#P..#", "#####"], "view.xlsx", heading="E", size=(48, 32))

    Args:
        source: A path, a file's bytes, or a file object; a map as a list of strings; a map as an array, where 0 is
            floor and 1 to 9 are walls; or a picture, as a Pillow image or an array with three axes.
        output: A path or a binary file object. With none, and no `into`, the result has the frames.
        into, format: As for `write`.
        **settings: The command's flags, with `_` for `-`, and `as_` and `from_` for `--as` and `--from`.

    Raises:
        SheetcastError: With the place, the cause and a remedy. The file is then as it was.
    """
    return run("render", source, output, into, format, settings)


def export(
    source: Source,
    output: Output | None = None,
    *,
    into: bool | Workbook | None = None,
    format: str | None = None,
    **settings: Any,
) -> Result:
    """Draws a sequence: a walk through a map, or the frames of an animation or a video.

        sheetcast.export("maze.xlsx", "walk.gif", tour=True)

    The arguments are as for `render`.
    """
    return run("export", source, output, into, format, settings)


def life(
    source: Source,
    output: Output | None = None,
    *,
    into: bool | Workbook | None = None,
    format: str | None = None,
    **settings: Any,
) -> Result:
    """Runs a Life board. In an array, 0 and False are dead.

        sheetcast.life([".....", ".###.", "....."], "blinker.xlsx", generations=10)

    The arguments are as for `render`.
    """
    return run("life", source, output, into, format, settings)


def compile(
    source: Source,
    output: Output | None = None,
    *,
    into: bool | Workbook | None = None,
    format: str | None = None,
    **settings: Any,
) -> Result:
    """Makes a workbook that runs by itself, on formulas alone. It needs an `output` or `into`.

        sheetcast.compile("maze.xlsx", "game.xlsx", game=True)

    The arguments are as for `render`.
    """
    return run("compile", source, output, into, format, settings)


def mystery(
    source: Source,
    output: Output | None = None,
    *,
    into: bool | Workbook | None = None,
    format: str | None = None,
    **settings: Any,
) -> Result:
    """Makes a lesson whose answers reveal a picture, and beside it the teacher's key. It needs an `output`.

        sheetcast.mystery("cat.png", "lesson.xlsx", questions=[("7 × 8", 56), ("9 × 6", 54)])

    The arguments are as for `render`, but any array is a picture. `questions` is a file, a dict, or rows of a
    question, its answer and perhaps a hint.
    """
    return run("mystery", source, output, into, format, settings)


def new(kind: str, output: Output, **settings: Any) -> None:
    """Writes a starter workbook to edit, such as `"grid"`, `"maze"`, `"dungeon"`, `"life"`, `"tiles"` or `"quiz"`."""
    Destination(output, None, None).write(Call("new", settings).read_from(kind).job())


def read(
    path: Workbook,
    *,
    name: str | None = None,
    sheet: str | None = None,
    range: str | None = None,
    background: Colour | None = None,
    alpha: bool = False,
) -> Pixels:
    """Reads our frames, a flipbook, or anyone's painted cells, each in its exact colour.

    Args:
        path: A path, a file's bytes, or a file object.
        name: Reads the frames that were written with this `name`.
        sheet: The one sheet to read. By default all our frames, or else the sheet with the most paint.
        range: The cells to read, such as `"B2:Q17"`. By default, all that are painted.
        background: The colour for a cell with no fill. By default white, as a spreadsheet shows it.
        alpha: Gives RGBA, in which a cell with no fill is transparent.

    Returns:
        A `uint8` array of frames by rows by columns by RGB. It has all four axes even for one frame.

    Raises:
        SheetcastError: With the place, the cause and a remedy.
    """
    job = Call("export", {"name": name, "sheet": sheet, "range": range}).read_from(path).job()
    blank = _colours.WHITE if background is None else _colours.rgb_of(background)
    frames, notes = job.pictures(None if alpha else blank)
    warn(notes)
    return _arrays.frames_of(frames)
