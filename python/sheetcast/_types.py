"""The kinds of value that the package takes and gives."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import IO, Any, Protocol, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray


class PillowImage(Protocol):
    @property
    def mode(self) -> str: ...

    def getbands(self) -> tuple[str, ...]: ...


class Figure(Protocol):
    def savefig(self, fname: Any, *, format: str) -> None: ...


PathName = Union[str, os.PathLike[str]]
Output = Union[PathName, IO[bytes]]
Workbook = Union[PathName, bytes, IO[bytes]]
Picture = Union[ArrayLike, PillowImage, Figure]
Pictures = Union[Picture, Iterable[Picture]]
Source = Union[Workbook, Picture, Sequence[str]]
Rgb = tuple[int, int, int]
Colour = Union[str, Sequence[float]]
Palette = Union[PathName, Sequence[Colour], NDArray[Any]]
Pixels = NDArray[np.uint8]
