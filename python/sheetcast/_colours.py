"""Colours, palettes and colour maps."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._errors import wrong
from ._types import Colour, Pixels, Rgb

MAX_COLOURS = 56
WHITE = (255, 255, 255)


def rgb_of(colour: Colour) -> Rgb:
    """From a name, `#RRGGBB`, three whole numbers up to 255, or three fractions."""
    from cmap import Color

    try:
        red, green, blue = Color(colour if isinstance(colour, str) else np.asarray(colour).tolist()).rgba8[:3]
    except (TypeError, ValueError):
        red = green = blue = -1
    is_in_range = isinstance(colour, str) or all(0 <= part <= 255 for part in np.ravel(colour))
    if red < 0 or not is_in_range:
        raise wrong(f"{colour!r} is no colour", 'give one such as "red", "#FF0000" or (255, 0, 0)')
    return red, green, blue


def hex_of(colour: Rgb) -> str:
    return "#{:02X}{:02X}{:02X}".format(*colour)


def steps_of(colour_map: Any) -> Pixels:
    """As many evenly spaced colours of a map as a workbook can hold."""
    from cmap import Catalog, Colormap

    try:
        if isinstance(colour_map, str):
            # With a short name that two collections have, `Colormap` would log a line.
            name = colour_map.removesuffix("_r")
            colour_map = Catalog().resolve(name) + colour_map[len(name) :]
        function = colour_map if callable(colour_map) else Colormap(colour_map)
    except (KeyError, TypeError, ValueError):
        remedy = 'give a name such as "viridis", "gray" or "RdBu_r", a list of colours, or a matplotlib colormap'
        raise wrong(f"there is no colour map {colour_map!r}", remedy) from None
    fractions = np.asarray(function(np.linspace(0, 1, MAX_COLOURS)))[:, :3]
    return np.asarray(np.rint(fractions * 255), np.uint8)


def lookup_table(colours: Pixels) -> Pixels:
    """RGBA for each number: transparent for 0, and then the colours."""
    table = np.zeros((len(colours) + 1, 4), np.uint8)
    table[1:, :3], table[1:, 3] = colours, 255
    return table
