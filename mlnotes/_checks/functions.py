"""The check on a caller's function that must act on each entry of a vector."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlnotes._checks.arrays import Array


def elementwise(name: str, function: Callable[[Any], Any]) -> Callable[[Array], Array]:
    """Wrap a function to return one float an entry. Its first call shows if it is elementwise."""
    if not callable(function):
        raise TypeError(f"{name} must be a function, such as lambda x: x**2, but is {function!r}")
    tested = False

    def checked(x: Array) -> Array:
        nonlocal tested
        values = _call(name, function, x)
        if not tested:
            tested, some = True, np.arange(5) * (len(x) - 1) // 4
            alone = np.concatenate([_call(name, function, x[[i]]) for i in some])
            slack = 1e-9 * np.abs(alone) + 1e-12 * np.sort(np.abs(alone))[2]
            same = (np.abs(values[some] - alone) < slack) | (values[some] == alone)
            if not (same := same | (np.isnan(alone) & np.isnan(values[some]))).all():
                i = same.argmin()
                raise ValueError(
                    f"{name} must be elementwise, but at x = {x[some[i]]:.6g} it gives "
                    f"{alone[i]:.6g} alone and {values[some[i]]:.6g} among other values; x is no "
                    "sample, so write distribution.mean() for x.mean(), and so on. np.vectorize "
                    "needs otypes=[float]"
                )
        return values

    return checked


def _call(name: str, function: Callable[[Any], Any], x: Array) -> Array:
    rule = f"{name} must take a vector and return one number for each entry"
    try:
        try:
            result = np.asanyarray(function(x.copy()))
        except (IndexError, TypeError):  # it may look whole numbers up, or take their factorials
            if (np.rint(x) != x).any():
                raise
            result = np.asanyarray(function(x.astype(np.int64)))
    except (TypeError, ValueError) as error:
        raise (TypeError if isinstance(error, TypeError) else ValueError)(
            f"{rule}, but it raised: {error}. Use np.exp for math.exp and np.where for if, or "
            "wrap it in np.vectorize(..., otypes=[float])"
        ) from error
    except IndexError as error:
        raise ValueError(
            f"{name} has no value for some x from {x.min():g} to {x.max():g} ({error}); give it "
            "one for each outcome, or give the distribution a support() that ends sooner"
        ) from error
    if result.dtype.kind not in "biuf":
        raise TypeError(f"{name} must return real numbers, but returned {result.dtype}")
    if hasattr(result, "filled"):  # a masked entry is one where it is undefined
        result = result.astype(np.float64).filled(np.nan)
    if result.shape not in ((), x.shape, (len(x), 1)):
        raise ValueError(f"{rule}, but turned shape {x.shape} into {result.shape}")
    return np.broadcast_to(result.astype(np.float64, copy=False).ravel(), x.shape)
