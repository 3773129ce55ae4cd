"""From whatever a caller passes to a NumPy array, with nothing lost on the way."""

from __future__ import annotations

import contextlib
import reprlib
import sys
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray


def entry(name: str, index: tuple[Any, ...]) -> str:
    """Spell one entry of an argument: `X[3, 1]`, or the bare name for a scalar."""
    return f"{name}[{', '.join(map(str, index))}]" if index else name


def first(flags: NDArray[np.bool_]) -> tuple[Any, ...]:
    """Return the index of the first true flag."""
    return np.unravel_index(np.argmax(flags), np.shape(flags))


def refuse_missing(where: str, shown: str) -> NoReturn:
    """Raise the one error for NaN, None, a masked entry and the like."""
    raise ValueError(f"{where} is missing ({shown}); drop or fill the missing values first")


def is_missing(item: object) -> bool:
    """Recognise None, NaN, and the NA and NaT of pandas, without importing pandas."""
    if isinstance(item, float | np.floating):
        return bool(item != item)
    return item is None or type(item).__name__ in ("NAType", "NaTType", "MaskedConstant")


def as_array(name: str, value: object) -> NDArray[Any]:
    """Return a plain array of any dtype; refuse masked entries, ragged rows and emptiness."""
    if "numpy.ma" in sys.modules:  # otherwise nobody can have made a masked array
        _refuse_masked(name, value, ())
    try:
        array = np.asarray(value)
    except ValueError:
        raise _ragged(name) from None
    if array.dtype.kind in "USc" and isinstance(value, list | tuple):
        array = np.asarray(value, dtype=object)  # NumPy would turn ["a", nan] into ["a", "nan"]
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}); pass at least one value")
    return array


def as_floats(name: str, array: NDArray[Any]) -> NDArray[np.float64]:
    """Widen to float64 before any arithmetic can wrap or round; refuse what is no number."""
    if array.dtype.kind in "biuf":
        return array.astype(np.float64, copy=False)
    if array.dtype.kind in "mMV":
        raise TypeError(
            f"{name} must hold real numbers, not {array.dtype}; convert it to numbers first"
        )
    items = array.astype(object, copy=False)
    if set(map(type, items.flat)) <= {float, int, bool}:
        with contextlib.suppress(OverflowError):  # the search below says where
            return items.astype(np.float64)
    floats = [_as_float(name, index, item) for index, item in np.ndenumerate(items)]
    return np.array(floats).reshape(array.shape)


def _as_float(name: str, index: tuple[int, ...], item: Any) -> float:
    if is_missing(item):
        refuse_missing(entry(name, index), repr(item))
    if isinstance(item, str | bytes):
        advice = "convert text to numbers, or encode it as categories"
    elif isinstance(item, complex | np.complexfloating):
        advice = "take the real part or the modulus of a complex number"
    elif isinstance(item, list | tuple | np.ndarray):
        raise _ragged(name)
    else:
        try:
            return float(item)
        except OverflowError:
            raise ValueError(f"{entry(name, index)} is too large for float64; rescale it") from None
        except (TypeError, ValueError):
            advice = f"pass a number, a list or an array, not a {type(item).__name__}"
    raise TypeError(
        f"{name} must hold real numbers, but {entry(name, index)} is {reprlib.repr(item)}; {advice}"
    )


def _ragged(name: str) -> ValueError:
    return ValueError(f"{name} is ragged: its rows differ in length; give each the same length")


def _refuse_masked(name: str, value: object, index: tuple[int, ...]) -> None:
    """Look for a mask, inside nested lists too: `np.asarray` would read under it."""
    if isinstance(value, np.ma.MaskedArray):
        if value.dtype.names is None and np.ma.is_masked(value):
            refuse_missing(entry(name, index + first(np.ma.getmaskarray(value))), "masked")
    elif isinstance(value, list | tuple) and not set(map(type, value)) <= {float, int, str}:
        for position, item in enumerate(value):
            _refuse_masked(name, item, (*index, position))
