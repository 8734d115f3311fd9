"""Frames on their way to a file, each coloured by the rules that its call gave."""

from __future__ import annotations

import math
import tempfile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _colours, _native
from ._errors import warn, wrong
from ._types import Pixels, Rgb

# Data waits in memory up to this size, and then on the disk.
MAX_BYTES_IN_MEMORY = 1 << 20
# Greys this dark are likelier to be labels or counts.
MAX_UNSEEN_GREY = 15


class ColourClip:
    """Takes colours and greys, or with a `palette` its numbers too."""

    def __init__(self, palette: list[Rgb] | None) -> None:
        self.palette = palette
        self.count = 0
        self._clip = _native.Clip()
        self._table = None if palette is None else _colours.lookup_table(np.array(palette, np.uint8))
        self._has_zero = False
        self._highest = 0
        self._brightest = 0

    def push(self, value: Any) -> None:
        frame = _arrays.frame_of(value, has_colour_map=False)
        if self._table is not None and frame.ndim == 2 and frame.dtype.kind != "f" and not _arrays.is_image(value):
            self.push_pixels(self._looked_up(frame, self._table))
        else:
            pixels = _arrays.pixels_of(frame)
            self.push_pixels(pixels)
            is_grey_integers = frame.ndim == 2 and frame.dtype.kind in "ui"
            self._brightest = max(self._brightest, int(pixels[:, :, 0].max()) if is_grey_integers else 255)

    def push_pixels(self, pixels: Pixels) -> None:
        height, width, channels = pixels.shape
        self._clip.push(height, width, channels, pixels.tobytes())
        self.count += 1

    def _looked_up(self, frame: NDArray[Any], table: Pixels) -> Pixels:
        numbers = np.ma.filled(frame + 1 if frame.dtype.kind == "b" else frame, 0)
        low, high = int(numbers.min()), int(numbers.max())
        if low < 0 or high >= len(table):
            cause = f"the palette has no colour {low if low < 0 else high}"
            raise wrong(cause, f"give numbers from 1 to {len(table) - 1}, or 0 for transparent")
        self._has_zero |= low == 0 and not np.ma.is_masked(frame)
        self._highest = max(self._highest, high)
        return table.take(numbers.astype(np.intp), axis=0)

    def finish(self) -> _native.Clip:
        if self._has_zero and self.palette is not None and self._highest == len(self.palette) - 1:
            text = "the numbers seem to count from 0; a palette's first colour is 1 and 0 is transparent, so add 1"
            warn([(True, text, None, None)])
        if 0 < self._brightest <= MAX_UNSEEN_GREY:
            text = f"no grey is above {self._brightest} of 255, so all look black; for data, give `cmap` or `palette`"
            warn([(True, text, None, None)])
        return self._clip


class DataClip:
    """Takes numbers, and colours them by a map. Without both limits, they wait until their range is known."""

    def __init__(self, colour_map: Any, vmin: float | None, vmax: float | None) -> None:
        given = [limit for limit in (vmin, vmax) if limit is not None]
        if not all(map(math.isfinite, given)) or len(given) == 2 and given[0] >= given[1]:
            raise wrong(f"there is no range from vmin={vmin} to vmax={vmax}", "give finite numbers, the lower first")
        self._table = _colours.table_of_map(colour_map)
        shown = [(red, green, blue) for red, green, blue, opacity in self._table.tolist() if opacity > 0]
        self.palette: list[Rgb] | None = list(dict.fromkeys(shown))
        self.count = 0
        self._vmin, self._vmax = vmin, vmax
        self._low, self._high = math.inf, -math.inf
        self._shape: tuple[int, ...] | None = None
        self._coloured = ColourClip(None)
        self._waiting = tempfile.SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)  # noqa: SIM115

    def __del__(self) -> None:
        if hasattr(self, "_waiting"):
            self._waiting.close()

    def push(self, value: Any) -> None:
        numbers = np.ma.filled(_arrays.frame_of(value, has_colour_map=True).astype(np.float64), np.nan)
        self._shape = self._shape or numbers.shape
        if numbers.shape != self._shape:
            cause = f"this frame has the shape {numbers.shape}, and the first has {self._shape}"
            raise wrong(cause, "give every frame the same size")
        if self._vmin is not None and self._vmax is not None:
            self._colour(numbers, self._vmin, self._vmax)
        else:
            is_finite = np.isfinite(numbers)
            self._low = numbers.min(where=is_finite, initial=self._low)
            self._high = numbers.max(where=is_finite, initial=self._high)
            self._waiting.write(numbers.tobytes())
        self.count += 1

    def _colour(self, numbers: NDArray[np.float64], low: float, high: float) -> None:
        # Data with one value, or with none, has no range to divide by.
        low, span = (low, high - low) if high > low else (low if math.isfinite(low) else 0.0, 1.0)
        shares, last = (numbers - low) / span, len(self._table) - 1
        rows = np.select([shares < 0, shares <= 1, shares > 1], [1, 2 + np.rint(shares * (last - 3)), last], 0)
        self._coloured.push_pixels(self._table.take(rows.astype(np.intp), axis=0))

    def finish(self) -> _native.Clip:
        low = self._low if self._vmin is None else self._vmin
        high = self._high if self._vmax is None else self._vmax
        if math.isfinite(self._low) and low > high:
            cause = f"the numbers run from {self._low:g} to {self._high:g}, which is all outside `vmin` or `vmax`"
            raise wrong(cause, "leave it out, or give both")
        frame_bytes = 8 * math.prod(self._shape or ())
        self._waiting.seek(self._coloured.count * frame_bytes)
        while self._coloured.count < self.count:
            self._colour(np.frombuffer(self._waiting.read(frame_bytes)).reshape(self._shape or ()), low, high)
        return self._coloured.finish()
