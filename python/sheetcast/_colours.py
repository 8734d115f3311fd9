"""Colours, palettes and colour maps."""

from __future__ import annotations

import difflib
from collections.abc import Callable
from typing import Any

import numpy as np

from ._errors import wrong
from ._types import Colour, Pixels, Rgb

MAX_COLOURS = 56
WHITE = (255, 255, 255)


def rgb_of(colour: Colour) -> Rgb:
    """From a name, `#RRGGBB`, three whole numbers up to 255, or three fractions."""
    from cmap import Color

    problem = wrong(f"{colour!r} is no colour", 'give one such as "red", "#FF0000" or (255, 0, 0)')
    try:
        red, green, blue = Color(colour if isinstance(colour, str) else np.asarray(colour).tolist()).rgba8[:3]
    except (TypeError, ValueError):
        raise problem from None
    # `Color` would clip these.
    if not isinstance(colour, str) and not all(0 <= part <= 255 for part in np.ravel(colour)):
        raise problem
    return red, green, blue


def hex_of(colour: Rgb) -> str:
    return "#{:02X}{:02X}{:02X}".format(*colour)


def is_map_name(name: object) -> bool:
    from cmap import Catalog

    return isinstance(name, str) and name.removesuffix("_r") in list(Catalog())


def colour_function(colour_map: Any) -> Callable[[Any], Any]:
    from cmap import Catalog, Colormap

    try:
        if isinstance(colour_map, str):
            # With a short name that two collections have, `Colormap` would log a line.
            name = colour_map.removesuffix("_r")
            return Colormap(Catalog().resolve(name) + colour_map[len(name) :])
        return colour_map if callable(colour_map) else Colormap(colour_map)
    except (KeyError, TypeError, ValueError):
        near = difflib.get_close_matches(str(colour_map).lower(), list(Catalog()), 1)
        remedy = 'give a name such as "viridis", "gray" or "RdBu_r", a list of colours, or a matplotlib colormap'
        raise wrong(f"there is no colour map {colour_map!r}", f"did you mean {near[0]}?" if near else remedy) from None


def table_of_map(colour_map: Any) -> Pixels:
    """RGBA for a missing number, for one below the range, for even steps through it, and for one above it."""
    function = colour_function(colour_map)

    def table(steps: int) -> Pixels:
        fractions = function(np.array([np.nan, -1, *np.linspace(0, 1, steps), 2]))
        return np.asarray(np.rint(np.nan_to_num(np.asarray(fractions)).clip(0, 1) * 255), np.uint8)

    # A map may have colours of its own for those three, and the steps get what room is left.
    missing, below, first, last, above = table(2).tolist()
    return table(MAX_COLOURS - (missing[3] > 0) - (below != first) - (above != last))


def lookup_table(colours: Pixels) -> Pixels:
    """RGBA for each number: transparent for 0, and then the colours."""
    table = np.zeros((len(colours) + 1, 4), np.uint8)
    table[1:, :3], table[1:, 3] = colours, 255
    return table
