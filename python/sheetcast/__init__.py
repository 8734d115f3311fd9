"""A spreadsheet as a framebuffer: arrays in, workbooks of coloured cells out.

    sheetcast.write("heat.xlsx", [[0.0, 0.5], [1.0, 2.0]], cmap="viridis")
    frames = sheetcast.read("heat.xlsx")

`Writer` takes frames one at a time, and `MatplotlibWriter` an animation's. `render`, `export`, `life`, `compile`,
`mystery` and `new` do what the commands do, and a `Session` is a game in progress.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._errors import (
    CallError,
    FileError,
    MissingFileError,
    RefusedError,
    SheetcastError,
    SheetcastNote,
    SheetcastWarning,
)
from ._native import VERSION as __version__

# `from sheetcast import *` must not need matplotlib, nor hide Python's own `compile`.
__all__ = [
    "CallError",
    "FileError",
    "MissingFileError",
    "RefusedError",
    "Result",
    "Session",
    "SheetcastError",
    "SheetcastNote",
    "SheetcastWarning",
    "Writer",
    "__version__",
    "export",
    "life",
    "mystery",
    "new",
    "read",
    "render",
    "show",
    "write",
]

if TYPE_CHECKING:
    from ._commands import compile as compile
    from ._commands import export, life, mystery, new, read, render
    from ._result import Result
    from ._session import Session
    from ._writing import Writer, show, write
    from .matplotlib import MatplotlibWriter as MatplotlibWriter
else:
    # Importing NumPy takes longer than most runs of the command, so each of these is imported when first used.
    _MODULES = {
        **dict.fromkeys(["compile", "export", "life", "mystery", "new", "read", "render"], "._commands"),
        **dict.fromkeys(["Writer", "show", "write"], "._writing"),
        "Result": "._result",
        "Session": "._session",
        "MatplotlibWriter": ".matplotlib",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'sheetcast' has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "compile"]
