"""Saving a matplotlib animation as cells. Importing this module also registers the writer `"sheetcast"`."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib import animation, rc_context
from matplotlib.figure import Figure

from ._result import Result
from ._writing import Writer


@animation.writers.register("sheetcast")
class MatplotlibWriter(animation.AbstractMovieWriter):
    """A writer for `Animation.save`. Each pixel is a cell, so keep `figsize` times `dpi` small, or give `size`.

        movie.save("wave.xlsx", writer=sheetcast.MatplotlibWriter(fps=10, flipbook=True), dpi=50)

    The keywords are those of `sheetcast.write`. After an exception, nothing is written.

    Attributes:
        result: None until an animation has been saved.
    """

    def __init__(self, fps: float = 10, **keywords: Any) -> None:
        super().__init__()
        # `Animation.save` may pass these to any writer that it makes by name.
        for name in ("metadata", "codec", "bitrate", "extra_args"):
            keywords.pop(name, None)
        self._keywords = {"fps": fps, **keywords}
        self.result: Result | None = None

    @classmethod
    def isAvailable(cls) -> bool:
        return True

    def setup(self, fig: Figure, outfile: Any, dpi: float | None = None) -> None:
        self.fig, self.outfile, self.dpi = fig, outfile, dpi or fig.dpi
        self._writer = Writer(outfile, **self._keywords)

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        file = io.BytesIO()
        self.fig.savefig(file, **{**savefig_kwargs, "format": "rgba", "dpi": self.dpi})
        width, height = self.frame_size
        self._writer.push(np.frombuffer(file.getbuffer(), np.uint8).reshape(height, width, 4))

    def finish(self) -> None:
        self.result = self._writer.close()

    @contextmanager
    def saving(self, fig: Figure, outfile: Any, dpi: float | None, *args: Any, **kwargs: Any) -> Iterator[Any]:
        """Unlike matplotlib's own, it does not finish the file after an exception."""
        self.setup(fig, outfile, dpi)
        # A tight box would change the size from frame to frame.
        with rc_context({"savefig.bbox": None}), self._writer:
            yield self
            self.finish()
