"""Where a result goes."""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress
from typing import Any

from . import _arrays, _native
from ._call import bytes_of, is_path
from ._errors import FileError, MissingFileError, file_error, warn, wrong


def has_contents_ahead(file: Any) -> bool:
    # One that cannot be read was emptied when it was opened, or only appends.
    if not (isinstance(file, io.IOBase) and file.readable() and file.seekable()):
        return False
    position = file.tell()
    end = file.seek(0, os.SEEK_END)
    file.seek(position)
    return end > position


def modes_open_in(path: str) -> set[int]:
    """How this process holds a file open, such as `os.O_RDWR`. Windows itself refuses to replace an open file."""
    modes: set[int] = set()
    if sys.platform != "win32" and os.path.isfile(path) and os.path.isdir("/dev/fd"):
        import fcntl

        wanted = os.stat(path)
        for descriptor in map(int, os.listdir("/dev/fd")):
            # The listing's own descriptor is closed by now.
            with suppress(OSError):
                if os.path.samestat(os.fstat(descriptor), wanted):
                    modes.add(fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE)
    return modes


def opened(name: str, remedy: str = "check the name and the folder") -> io.BufferedReader:
    try:
        return open(name, "rb")
    except OSError as error:
        kind = MissingFileError if isinstance(error, FileNotFoundError) else FileError
        raise file_error(kind, name, f"cannot read it: {error.strerror}", remedy) from error


class Destination:
    """A file, a workbook to add to, or a file object. The arguments are checked when it is made."""

    def __init__(self, output: Any, into: Any, format: str | None) -> None:
        self._file: Any = None if is_path(output) else output
        if self._file is not None and (not hasattr(output, "write") or isinstance(output, io.TextIOBase)):
            is_swapped = _arrays.is_array(output) or _arrays.is_image(output) or isinstance(output, list)
            remedy = (
                "give the path first, and then the frames" if is_swapped else 'give a path, or a file opened with "wb"'
            )
            raise wrong(f"the output cannot be a {type(output).__name__}", remedy)
        # Such as a pandas ExcelWriter, which would lose its own sheets or ours.
        if any(is_path(given) and hasattr(given, "close") for given in (output, into)):
            raise wrong("this is another writer's open workbook", "close it, and then give its path with into=True")
        if self._file is not None and (into is output or has_contents_ahead(output)):
            remedy = "give its path, with into=True to add to it; or give an empty file object"
            raise wrong("this file object has contents, which would be written over", remedy)
        self.path = os.fsdecode(output) if is_path(output) else None
        self._is_into = into is not None and into is not False
        if output is None and not self._is_into:
            raise wrong("there is nowhere to write to", "give a path, a file object or `into`")
        self._workbook = None
        if self._is_into and self._file is not None and into is not True:
            self._workbook = self._copy_of(into)
        elif self._is_into:
            self.path = self._workbook_path(into)
        if self._file is None and format is not None:
            raise wrong("`format` is for a file object", "leave it out, since a path's ending chooses the format")
        name = getattr(self._file, "name", None)
        ending = os.path.splitext(name)[1][1:] if isinstance(name, str) else ""
        self._format = format or ending or "xlsx"

    @staticmethod
    def _copy_of(workbook: Any) -> bytes:
        if not is_path(workbook):
            return bytes_of(workbook)
        with opened(os.fsdecode(workbook)) as file:
            return file.read()

    def _workbook_path(self, into: Any) -> str:
        if into is True and self.path is not None:
            return self.path
        if is_path(into) and os.path.abspath(self.path or into) == os.path.abspath(into):
            return os.fsdecode(into)
        remedy = "give its path with into=True; or for a copy, give a file object, and the workbook as `into`"
        raise wrong("`into` adds to one workbook", remedy)

    def _check_not_held_open(self, path: str) -> None:
        """Whatever the holder, such as a pandas ExcelWriter, wrote later would go to the file that was replaced."""
        modes = modes_open_in(path) - {os.O_RDONLY}
        # `tempfile` holds an empty file open in this way, for its name to be used.
        is_temporary = modes == {os.O_RDWR} and os.path.getsize(path) == 0
        if modes and not is_temporary:
            remedy = "close it first; with a pandas ExcelWriter, write after its `with` block"
            raise file_error(FileError, path, "this program has it open for writing", remedy)

    def check(self, job: _native.Job) -> None:
        """Fails early for a file that would be refused."""
        if self.path is None:
            return
        self._check_not_held_open(self.path)
        if self._is_into:
            opened(self.path, "check the name and the folder, or leave out `into` for a new workbook").close()
        else:
            job.check_output(self.path)

    def write(self, job: _native.Job) -> None:
        if self.path is None:
            warn(job.write(self._file, self._format, self._workbook))
        else:
            self._check_not_held_open(self.path)
            warn(job.save_into(self.path) if self._is_into else job.save(self.path))
