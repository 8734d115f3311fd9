"""From arrays and Pillow images to frames of bytes, and back."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import warn, wrong
from ._types import Pixels

FRAME_SHAPES = "a frame is (rows, columns), (rows, columns, 3) or (rows, columns, 4)"


def is_image(value: object) -> bool:
    """Pillow need not be installed."""
    return hasattr(value, "getbands")


def is_figure(value: object) -> bool:
    """matplotlib need not be installed."""
    return hasattr(value, "savefig")


def image_of_figure(figure: Any) -> Any:
    """matplotlib depends on Pillow."""
    from PIL import Image

    file = io.BytesIO()
    figure.savefig(file, format="png")
    return Image.open(file)


def is_array(value: object) -> bool:
    """Whether it is one array, and not a series of them. Nested lists count."""
    if isinstance(value, (list, tuple)):
        return len(value) > 0 and (is_array_row(value[0]) or isinstance(value[0], (list, tuple)))
    return hasattr(value, "__array__") or isinstance(value, memoryview)


def is_array_row(value: object) -> bool:
    return np.isscalar(value) and not isinstance(value, (str, bytes)) or getattr(value, "ndim", None) == 1


def array_of(value: Any, has_colour_map: bool = False) -> NDArray[Any]:
    if is_figure(value):
        value = image_of_figure(value)
    if is_image(value):
        holds_numbers = value.mode.startswith(("I", "F")) or has_colour_map and value.mode in ("1", "L")
        is_plain = value.mode in ("RGB", "RGBA") and "transparency" not in value.info
        return np.asarray(value if holds_numbers or is_plain else value.convert("RGBA"))
    try:
        array: NDArray[Any] = value if np.ma.isMaskedArray(value) else np.asarray(value)
    except ValueError:
        raise wrong("its rows or frames are not all of one length", "give a rectangular array") from None
    if array.dtype == object and hasattr(value, "isna"):
        with suppress(TypeError, ValueError):
            array = value.to_numpy(float, na_value=np.nan)
    if array.dtype.kind not in "buif":
        cause = (
            f"a frame cannot have the dtype {array.dtype}" if array.ndim else f"a {type(value).__name__} is no frame"
        )
        raise wrong(cause, "give an array of booleans, integers or floats, or a Pillow image")
    return array


def split(frames: Any, has_colour_map: bool) -> Iterator[Any]:
    """Each frame of one picture, of an array of several, or of any iterable."""
    if is_image(frames):
        from PIL import ImageSequence

        position = frames.tell()
        # The later pictures in a camera's JPEG are previews.
        yield from [frames] if getattr(frames, "format", None) == "MPO" else ImageSequence.Iterator(frames)
        frames.seek(position)
    elif is_figure(frames):
        yield frames
    elif is_array(frames):
        array = array_of(frames)
        if array.ndim not in (2, 3, 4):
            raise wrong(f"an array of shape {array.shape} is no picture", f"{FRAME_SHAPES}, and several add an axis")
        channel_counts = (1,) if has_colour_map else (1, 3, 4)
        if has_colour_map and array.ndim == 3 and array.shape[2] in (3, 4):
            count, rows, columns = array.shape
            note = f"with `cmap`, this is {count} frames of {columns}x{rows}; for one frame in colour, leave `cmap` out"
            warn([(False, note, None, None)])
        yield from [array] if array.ndim == 2 or array.ndim == 3 and array.shape[2] in channel_counts else array
    elif isinstance(frames, Iterable) and not isinstance(frames, (str, bytes, os.PathLike)):
        yield from frames
    else:
        remedy = "give an array, a Pillow image, or a series of them; for a file, use sheetcast.export"
        if hasattr(frames, "figure"):
            remedy = "give its `figure`"
        raise wrong(f"a {type(frames).__name__} holds no frames", remedy)


def frame_of(value: Any, has_colour_map: bool) -> NDArray[Any]:
    """One frame, with a third axis only if it is in colour."""
    array = array_of(value, has_colour_map)
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[:, :, 0]
    if has_colour_map and array.ndim != 2:
        raise wrong(f"a frame of shape {array.shape} cannot take a `cmap`", "give (rows, columns), or leave out `cmap`")
    if not (array.ndim == 2 or array.ndim == 3 and array.shape[2] in (3, 4)):
        raise wrong(f"a frame cannot have the shape {array.shape}", FRAME_SHAPES)
    if array.size == 0:
        raise wrong(f"a frame of shape {array.shape} has no cells", "give it at least one row and one column")
    return array


def pixels_of(frame: NDArray[Any]) -> Pixels:
    """RGB or RGBA, from colours or greys. A cell that is NaN or masked is transparent."""
    is_missing = None
    if frame.dtype.kind == "f" or np.ma.isMaskedArray(frame):
        is_missing = np.ma.getmaskarray(frame) | np.isnan(np.ma.getdata(frame))
        frame = np.where(is_missing, frame.dtype.type(0), np.ma.getdata(frame))
    pixels = levels_of(frame)
    if pixels.ndim == 2:
        pixels = np.stack([pixels] * 3, axis=2)
    if is_missing is None or not is_missing.any():
        return pixels
    opacity = pixels[:, :, 3] if pixels.shape[2] == 4 else np.uint8(255)
    is_transparent = is_missing if is_missing.ndim == 2 else is_missing.any(axis=2)
    return np.dstack([pixels[:, :, :3], np.where(is_transparent, np.uint8(0), opacity)])


def levels_of(frame: NDArray[Any]) -> Pixels:
    """Each value as a level from 0 to 255."""
    if frame.dtype == np.uint8:
        return frame
    if frame.dtype.kind == "b":
        return np.where(frame, np.uint8(255), np.uint8(0))
    if frame.dtype.kind == "u" and frame.dtype.itemsize == 2:
        return np.asarray(frame >> 8, np.uint8)
    top = 1 if frame.dtype.kind == "f" else 255
    low, high = float(frame.min()), float(frame.max())
    # Rounding errors may take a float just past its range, by less than half a level.
    slack = top / 255 / 2
    if low <= -slack or high >= top + slack:
        cause = f"a frame of {frame.dtype} runs from {low:g} to {high:g}, and colours run from 0 to {top}"
        raise wrong(cause, 'for data, give a colour map such as cmap="viridis"; for colours, scale it or make it uint8')
    return np.asarray(np.rint(frame * 255.0) if frame.dtype.kind == "f" else frame, np.uint8)


def frames_of(shaped: tuple[int, int, int, bytearray]) -> Pixels:
    """From what `_native` gives."""
    height, width, channels, data = shaped
    return np.frombuffer(data, np.uint8).reshape(-1, height, width, channels)
