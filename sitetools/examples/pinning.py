"""Do the chapters pin the package? Each public function must be called, and its result must show.

The examples run in this process, first as they are and then with one function's results scaled.
"""

import contextlib
import inspect
import io
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

import numpy as np

import mlnotes
from mlnotes.losses import Loss

FILENAME = "<example>"
SCALE = 1.01
ALWAYS_ZERO = {"losses.zero_one.derivative"}  # no scaling can show

Observer = Callable[[str, Any], Any]
"""Given a function's name and result, returns the result that the example will see."""


def _public() -> Iterator[tuple[str, Any, str]]:
    """The name, the owner and the attribute of each public function and method, losses aside."""
    for prefix, module in [("", mlnotes), ("datasets.", mlnotes.datasets)]:
        for name in module.__all__:
            member = getattr(module, name)
            if inspect.isfunction(member):
                yield prefix + name, module, name
            elif inspect.isclass(member):
                for method, _ in inspect.getmembers(member, inspect.isroutine):
                    if not method.startswith("_"):
                        yield f"{name}.{method}", member, method


def public_names() -> set[str]:
    losses = [name for name, member in vars(mlnotes.losses).items() if isinstance(member, Loss)]
    of_losses = {f"losses.{name}{part}" for name in losses for part in ("", ".derivative")}
    return {name for name, _, _ in _public()} | of_losses


@contextlib.contextmanager
def _observed(observer: Observer) -> Iterator[None]:
    """Pass through `observer` the result of every call that an example itself makes."""

    def spy(function: Callable[..., Any], name: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            result = function(*args, **kwargs)
            if sys._getframe(1).f_code.co_filename != FILENAME:
                return result
            return observer(name.format(*args), result)

        return call

    of_losses = [
        ("losses.{.__name__}", Loss, "__call__"),
        ("losses.{.__name__}.derivative", Loss, "derivative"),
    ]
    with contextlib.ExitStack() as patches:
        for name, owner, attribute in [*_public(), *of_losses]:
            function = getattr(owner, attribute)
            patches.enter_context(mock.patch.object(owner, attribute, spy(function, name)))
        yield


def _scaled(value: Any) -> Any:
    """`value` with its floats scaled, or `value` itself if it holds none."""
    if isinstance(value, float | np.ndarray) and np.asarray(value).dtype.kind == "f":
        return value * SCALE
    if isinstance(value, dict):
        return {key: _scaled(item) for key, item in value.items()}
    if isinstance(value, tuple):
        items = [_scaled(item) for item in value]
        if any(new is not old for new, old in zip(items, value, strict=True)):
            return getattr(value, "_make", tuple)(items)
    return value


def _printed(code: str, observer: Observer) -> str:
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as output,
        np.printoptions(),
        _observed(observer),
    ):
        exec(compile(code, FILENAME, "exec"), {"__name__": "__main__"})
    return output.getvalue()


def _shows(name: str, code: str, printed: str) -> bool:
    try:
        changed = _printed(code, lambda called, got: _scaled(got) if called == name else got)
    except ValueError:  # such as probabilities that no longer sum to 1
        return True
    return changed != printed


def holes(codes: list[str]) -> dict[str, str]:
    """What these examples leave unpinned, by public name."""
    callers: dict[str, list[str]] = {}
    gives_floats: set[str] = set()
    printed = {}
    for code in codes:

        def record(name: str, result: Any, code: str = code) -> Any:
            callers.setdefault(name, []).append(code)
            if _scaled(result) is not result:
                gives_floats.add(name)
            return result

        printed[code] = _printed(code, record)
    found = dict.fromkeys(sorted(public_names() - set(callers)), "no example calls it")
    for name in sorted(gives_floats - ALWAYS_ZERO):
        if not any(_shows(name, code, printed[code]) for code in dict.fromkeys(callers[name])):
            found[name] = f"scaling its result by {SCALE} changes no output"
    return found
