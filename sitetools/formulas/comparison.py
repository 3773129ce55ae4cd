"""When a relation holds between two values."""

from typing import Any

import numpy as np

from sitetools.formulas.errors import FormulaError
from sitetools.formulas.random_variables import Random, lift

RELATIVE = 1e-6
ABSOLUTE = 1e-10


def close(a: Any, b: Any, absolute: float = ABSOLUTE) -> bool:
    """Equal up to numerical error. A plain 0 also stands for a vector or matrix of zeros."""
    a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    if np.isnan(a).any() or np.isnan(b).any():
        raise FormulaError("a value is NaN")
    if a.shape != b.shape and not any(x.ndim == 0 and x == 0 for x in (a, b)):
        return False
    if np.isinf(a).any() or np.isinf(b).any():
        return bool(np.allclose(a, b, rtol=RELATIVE, atol=absolute))
    return bool(np.abs(a - b).max() <= absolute + RELATIVE * max(np.abs(a).max(), np.abs(b).max()))


def holds(a: Any, relation: str, b: Any, absolute: float = ABSOLUTE) -> bool:
    if relation == r"\in":
        return a in b
    equal = close(a, b, absolute)
    if relation in ("=", r"\approx", r"\ne"):
        return equal != (relation == r"\ne")
    if relation == r"\succeq":
        return bool(np.linalg.eigvalsh(a - b).min() >= -absolute)
    if relation == r"\propto" or np.ndim(a) or np.ndim(b):
        raise FormulaError(f"{relation} cannot compare these values")
    if equal:
        return relation in (r"\le", r"\ge")
    return bool(a < b) == (relation in ("<", r"\le"))


def always_holds(a: Any, relation: str, b: Any, absolute: float = ABSOLUTE) -> bool:
    """Between random variables, a relation must hold at every outcome."""
    held = lift(lambda x, y: holds(x, relation, y, absolute), a, b)
    return bool(held.values.all()) if isinstance(held, Random) else held
