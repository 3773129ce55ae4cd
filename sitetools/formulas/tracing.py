"""Confirms that a check calls the function which its entry names."""

import inspect
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from sitetools.formulas.errors import FormulaError


def _locate(function: str) -> tuple[CodeType, Any]:
    """The code that a dotted name runs, and the class or object that it must run for."""
    target = pkgutil.resolve_name(function)
    owner = pkgutil.resolve_name(function.rpartition(".")[0])
    if isinstance(target, property):
        target = target.fget
    elif inspect.isclass(target):
        owner, target = target, target.__init__
    elif not inspect.isroutine(target):
        owner, target = target, type(target).__call__
    return inspect.unwrap(target).__code__, owner


def _runs_for(frame: FrameType, owner: Any) -> bool:
    """The losses share their code, and so do the distributions: `self` tells them apart."""
    subject = frame.f_locals.get("self", frame.f_locals.get("cls", owner))
    return subject is owner or (inspect.isclass(owner) and isinstance(subject, owner))


@contextmanager
def must_call(function: str | None) -> Iterator[None]:
    """Fail unless the block runs `function`, a dotted name such as "mlnotes.Gaussian.pdf"."""
    if function is None:
        yield
        return
    code, owner = _locate(function)
    called, previous = False, sys.getprofile()

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        nonlocal called
        if frame.f_code is code and _runs_for(frame, owner):
            called = True
            sys.setprofile(previous)

    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(previous)
    if not called:
        raise FormulaError(f"the entry names {function}, but the check never calls it")
