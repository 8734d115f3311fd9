"""What a call made, and its picture in a notebook."""

from __future__ import annotations

import base64
import io
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _colours
from ._call import Call
from ._output import Destination
from ._types import Output, Pixels, Workbook

# A notebook stores each picture that it shows, so a long run shows only its start.
MAX_FRAMES_SHOWN = 100


def image_of(frames: Pixels, format: str, fps: str | None = None) -> bytes:
    file = io.BytesIO()
    Call("export", {"fps": fps}).read_from(frames).job().write(file, format, None)
    return file.getvalue()


class Result:
    """What a call made. A notebook shows it as a picture, and `numpy.asarray` gives its frames.

    Attributes:
        path: The file that was written, or None.
    """

    def __init__(self, call: Call, path: str | None, frames: Pixels | None = None) -> None:
        self.path = None if path is None else Path(path)
        self._call, self._frames = call, frames

    @property
    def frames(self) -> Pixels:
        """Frames by rows by columns by RGB, with white for transparent. A game or a lesson gives one picture.

        If a file was written, they are drawn from the source again when first asked for.
        """
        if self._frames is None:
            self._frames = self._drawn(sys.maxsize)
        return self._frames

    def save(
        self,
        output: Output | None = None,
        *,
        into: bool | Workbook | None = None,
        force: bool = False,
        format: str | None = None,
    ) -> None:
        """Runs the same call again, to another output. The arguments are as for `write`."""
        # That the first output could be replaced says nothing of this one.
        self._call.settings.pop("force", None)
        self._call.set("force", force or None)
        Destination(output, into, format).write(self._call.job())

    def _drawn(self, limit: int) -> Pixels:
        if self._frames is not None:
            return self._frames[:limit]
        job = self._call.job("render" if self._call.command in ("compile", "mystery") else None)
        return _arrays.frames_of(job.frames(limit, _colours.WHITE)[0])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.frames, dtype) if copy else np.asarray(self.frames, dtype)

    def __repr__(self) -> str:
        return f"<sheetcast.Result: {self.path or 'no file'}>"

    def _repr_png_(self) -> bytes:
        return image_of(self._drawn(1), "png")

    def _repr_html_(self) -> str | None:
        frames = self._drawn(MAX_FRAMES_SHOWN)
        if len(frames) == 1:
            return None
        gif = base64.b64encode(image_of(frames, "gif", self._call.settings.get("fps"))).decode()
        return f'<img src="data:image/gif;base64,{gif}" alt="An animation in cells">'
