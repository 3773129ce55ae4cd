"""Checks on class labels, and on inputs that must pair up item by item."""

from __future__ import annotations

import reprlib
from collections.abc import Sized
from typing import TYPE_CHECKING, Any

import numpy as np

from mlnotes._checks.arrays import finite, flat
from mlnotes._checks.conversion import as_array, as_floats, first, is_missing, refuse_missing

if TYPE_CHECKING:
    from numpy.typing import NDArray


def labels(name: str, value: object) -> NDArray[Any]:
    """Return a vector of labels, all numbers or all text; NaN, None and "" are missing."""
    array = flat(name, as_array(name, value))
    if array.dtype.kind in "OT":
        array = _of_one_kind(name, array.tolist())
    kind = array.dtype.kind
    if kind in "US":
        blank = array == array.dtype.type()
        if blank.any():
            refuse_missing(f"{name}[{first(blank)[0]}]", "empty text")
    elif kind not in "biu":
        finite(name, as_floats(name, array))
    return array


def _of_one_kind(name: str, items: list[Any]) -> NDArray[Any]:
    kinds = set(map(type, items))
    if kinds != {str}:
        for position, item in enumerate(items):
            if is_missing(item):
                refuse_missing(f"{name}[{position}]", repr(item))
        is_text = {issubclass(kind, str) for kind in kinds}
        if len(is_text) > 1 or any(issubclass(kind, list | tuple | complex) for kind in kinds):
            found = ", ".join(sorted(kind.__name__ for kind in kinds))
            raise TypeError(f"{name} must be all numbers or all text, but holds {found}")
    return np.array(items)


def axis_labels(value: object, axis: str = "index") -> Any:
    """Return the "index" or the "columns" of a pandas object; None for anything else."""
    found = getattr(value, axis, None)
    return found if hasattr(found, "equals") else None


def aligned(**inputs: object) -> None:
    """Refuse pandas inputs whose row labels disagree: items are paired by position."""
    reference = None
    for name, value in inputs.items():
        if value is None or type(value) is np.ndarray or (index := axis_labels(value)) is None:
            continue
        if reference is None:
            reference = name, index
        else:
            same_labels(*reference, name, index)


def same_labels(name: str, index: Any, other_name: str, other: Any) -> None:
    """Refuse two results of `axis_labels` that disagree; None agrees with anything."""
    if index is None or other is None or index.equals(other) or list(index) == list(other):
        return
    raise ValueError(
        f"{name} and {other_name} have different labels, {reprlib.repr(list(index))} and "
        f"{reprlib.repr(list(other))}; put them in one order with .reindex(), "
        "or pass plain arrays to pair them by position"
    )


def same_length(**arrays: Sized) -> None:
    """Refuse arrays that do not have the same number of items."""
    if len(set(map(len, arrays.values()))) > 1:
        lengths = " and ".join(f"{name} has {len(array)}" for name, array in arrays.items())
        raise ValueError(f"{' and '.join(arrays)} must have the same length, but {lengths}")
