"""Run one example inside Pyodide, as if it were alone in a fresh interpreter."""

import contextlib
import io
import linecache
import tempfile
import traceback
import warnings
from collections.abc import Callable

import numpy as np
import numpy.char
import numpy.ma
import numpy.random

import mlnotes  # noqa: F401  (all imported now, so that no later run waits for them)

OUTPUT_LIMIT = 20_000  # characters
FILENAME = "<example>"


class TooMuchOutput(BaseException):
    """Ends a run that floods the page. An `except Exception` does not catch it."""


class LimitedOutput(io.TextIOBase):
    def __init__(self, send: Callable[[str], None]) -> None:
        self.send = send
        self.room = OUTPUT_LIMIT

    def write(self, text: str) -> int:
        if shown := text[: self.room]:
            self.room -= len(shown)
            self.send(shown)
        if shown != text:
            raise TooMuchOutput
        return len(text)


def run_example(code: str, send: Callable[[str], None]) -> str:
    """Send what `code` prints, and return how it ended: `done`, `raised` or `cut`."""
    output = LimitedOutput(send)
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(keepends=True), FILENAME)
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(),
        np.printoptions(),
        np.errstate(),
    ):
        try:
            exec(compile(code, FILENAME, "exec"), {"__name__": "__main__"})
        except TooMuchOutput:
            return "cut"
        except BaseException as error:
            if isinstance(error, SystemExit) and not error.code:
                return "done"
            if isinstance(error, ModuleNotFoundError):
                error.__notes__ = ["The page has NumPy, mlnotes and the standard library only."]
            own_frames = error.__traceback__ and error.__traceback__.tb_next
            report = "".join(traceback.format_exception(type(error), error, own_frames))
            send(report[-OUTPUT_LIMIT:])
            return "raised"
    return "done"
