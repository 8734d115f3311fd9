"""Writing a program's own frames."""

from __future__ import annotations

import difflib
import os
import sys
from collections.abc import Mapping
from types import TracebackType
from typing import TYPE_CHECKING, Any

from . import _arrays, _colours
from ._call import Call, is_path
from ._clip import ColourClip, DataClip
from ._errors import CallError, warn, wrong
from ._output import Destination
from ._result import Result
from ._types import Output, Palette, Picture, Pictures, Workbook

if TYPE_CHECKING:
    from typing_extensions import Self


OWN_KEYWORDS = ["palette", "cmap", "vmin", "vmax", "into", "format"]
# What imageio, Pillow and pandas call them.
OTHERS_KEYWORDS = {
    "duration": "fps",
    "sheet": "name",
    "sheet_name": "name",
    "colormap": "cmap",
    "overwrite": "force",
    "mode": "into",
    "append": "into",
}


def check_keywords(settings: Mapping[str, Any]) -> None:
    """The library knows its own settings, but not the keywords that only `write` has."""
    for name in settings:
        # This is near enough for two swapped letters in four, and no real setting is as near.
        near = (
            [OTHERS_KEYWORDS[name]]
            if name in OTHERS_KEYWORDS
            else difflib.get_close_matches(name, OWN_KEYWORDS, 1, 0.75)
        )
        if near:
            raise wrong(f"frames are written with no keyword `{name}`", f"did you mean `{near[0]}`?")


def clip_for(
    call: Call, palette: Palette | None, cmap: Any, vmin: float | None, vmax: float | None
) -> ColourClip | DataClip:
    """Also gives `call` its palette."""
    if cmap is not None and palette is not None:
        raise wrong("`cmap` and `palette` both choose the colours", "give one of them")
    if cmap is None and (vmin is not None or vmax is not None):
        raise wrong("`vmin` and `vmax` are for a colour map", 'give one too, such as cmap="gray"')
    clip: ColourClip | DataClip
    if cmap is not None:
        clip = DataClip(cmap, vmin, vmax)
    elif palette is None or is_path(palette):
        call.set("palette", palette)
        try:
            return ColourClip(call.job().palette())
        except CallError:
            if _colours.is_map_name(palette):
                raise wrong(f"{palette} is a colour map, and no palette", f'give cmap="{palette}"') from None
            raise
    else:
        clip = ColourClip([_colours.rgb_of(colour) for colour in palette])  # type: ignore[union-attr]
    if not clip.palette:
        raise wrong("the palette is empty", "give it some colours")
    # A background need not be among the colours, and a longer list cannot be a workbook's palette. Those are fitted.
    if len(clip.palette) <= _colours.MAX_COLOURS and "background" not in call.settings:
        call.set_palette(clip.palette)
    return clip


class Writer:
    """Takes frames one at a time, in flat memory, and writes them when it is closed.

        with sheetcast.Writer("waves.xlsx", fps=20) as writer:
            for frame in frames:
                writer.push(frame)

    The arguments are as for `write`. After an exception in the `with` block, nothing is written.

    Attributes:
        result: None until it has been closed.
    """

    def __init__(
        self,
        path: Output | None = None,
        *,
        palette: Palette | None = None,
        cmap: Any = None,
        vmin: float | None = None,
        vmax: float | None = None,
        fps: float | None = None,
        flipbook: bool = False,
        into: bool | Workbook | None = None,
        force: bool = False,
        format: str | None = None,
        **settings: Any,
    ) -> None:
        self._is_forgotten = False
        check_keywords(settings)
        self._process = os.getpid()
        self._destination = Destination(path, into, format)
        self._call = Call("export", {"fps": fps, "flipbook": flipbook or None, "force": force or None, **settings})
        self._clip: ColourClip | DataClip | None = clip_for(self._call, palette, cmap, vmin, vmax)
        self._destination.check(self._call.job())
        self.result: Result | None = None

    def _open_clip(self) -> ColourClip | DataClip:
        if self._clip is None:
            raise wrong("this writer is closed", "make another")
        if os.getpid() != self._process:
            raise wrong("this writer belongs to another process", "return the frames to that one, and push them there")
        return self._clip

    def push(self, frame: Picture) -> None:
        """Adds a copy of one frame. One that is refused is left out, and the writer can go on."""
        self._open_clip().push(frame)
        self._is_forgotten = True

    append_data = push

    def close(self) -> Result:
        """Writes the file. If that fails, the frames are kept, and it can be called again."""
        self._is_forgotten = False
        if self.result is None:
            finish(self._call, self._open_clip())
            self._destination.write(self._call.job())
            self._clip, self.result = None, Result(self._call, self._destination.path)
        return self.result

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if kind is None:
            self.close()
        else:
            self._clip, self._is_forgotten = None, False

    def __del__(self) -> None:
        if getattr(self, "_is_forgotten", False) and os.getpid() == self._process:
            warn([(True, "a Writer was never closed, so its frames were not written", None, None)])


def finish(call: Call, clip: ColourClip | DataClip) -> None:
    if clip.count == 0:
        raise wrong("there are no frames", "give at least one")
    call.clip = clip.finish()


def write(
    path: Output | None,
    frames: Pictures,
    *,
    palette: Palette | None = None,
    cmap: Any = None,
    vmin: float | None = None,
    vmax: float | None = None,
    fps: float | None = None,
    flipbook: bool = False,
    into: bool | Workbook | None = None,
    force: bool = False,
    format: str | None = None,
    **settings: Any,
) -> Result:
    """Writes frames as coloured cells, a cell for each pixel, or as an image or a video.

    Args:
        path: Its ending chooses the format: `.xlsx`, `.png`, `.gif` or `.mp4`. Or a binary file object.
        frames: An array, a Pillow image, or any iterable of them. An array with three axes is one frame if the last
            has 1, 3 or 4 entries, and otherwise several grey ones. With `cmap`, 3 and 4 also mean several. Integers
            run from 0 to 255 (`uint16` to 65535), floats from 0 to 1, and True is white. NaN is transparent.
        palette: A list of colours, a palette file, `"dungeon"`, `"nes"`, `"excel"` or `"crayons"`. A frame of integers
            with two axes then holds its numbers, which count from 1, with 0 for transparent. Any other frame gets
            the nearest of its colours. By default, the best 56 colours are fitted to all the frames.
        cmap: Colours numbers by a map: a name such as `"viridis"`, a list of colours, or a matplotlib colormap.
        vmin, vmax: The numbers at the ends of the map. By default, the lowest and the highest in all the frames.
        fps: Frames a second, 10 by default.
        flipbook: Writes one screen and a `Frame` cell, and not a sheet for each frame.
        into: True adds the frames to the workbook at `path`, in place of earlier ones with the same `name`. If
            `path` is a file object, give the workbook to copy.
        force: Replaces a file even if someone else made it, or has worked on it.
        format: For a file object: `"xlsx"`, `"png"`, `"gif"` or `"mp4"`. By default its name's ending, or else xlsx.
        **settings: Any other flag of `sheetcast export`, such as `size`, `colours`, `dither`, `background` or `name`.

    Raises:
        SheetcastError: With the place, the cause and a remedy. The file is then as it was.
    """
    colours: dict[str, Any] = {"palette": palette, "cmap": cmap, "vmin": vmin, "vmax": vmax}
    writer = Writer(path, fps=fps, flipbook=flipbook, into=into, force=force, format=format, **colours, **settings)
    with writer:
        for frame in _arrays.split(frames, cmap is not None):
            writer.push(frame)
    return writer.close()


def show(
    frames: Pictures,
    *,
    palette: Palette | None = None,
    cmap: Any = None,
    vmin: float | None = None,
    vmax: float | None = None,
    **settings: Any,
) -> Result:
    """Frames as `write` would colour them, with no file. A notebook shows the result as a picture."""
    check_keywords(settings)
    call = Call("export", settings)
    clip = clip_for(call, palette, cmap, vmin, vmax)
    for frame in _arrays.split(frames, cmap is not None):
        clip.push(frame)
    finish(call, clip)
    return Result(call, None, _arrays.frames_of(call.job().frames(sys.maxsize, _colours.WHITE)[0]))
