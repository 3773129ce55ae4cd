"""Mean, variance, covariance and correlation, of data or of a finite distribution."""

from __future__ import annotations

import math

import numpy as np

from mlnotes._checks import Array, ArrayLike
from mlnotes._checks import samples as check
from mlnotes._numerics.sums import centre, dot, rescale, total


@np.errstate(all="ignore")
def mean(x: ArrayLike, p: ArrayLike | None = None) -> float | Array:
    """The mean `E[X] = Σ pᵢ xᵢ`; without `p`, every item has `pᵢ = 1/n`.

    Args:
        x: Finite values, of shape (n,), or (n, d) for d features.
        p: The probability of each item, of shape (n,), summing to 1.

    Returns:
        A float for a vector; for a matrix, one mean a column, of shape (d,), even if d is 1.

    Raises:
        ValueError: If a value is missing, `p` is not a distribution over the items, or the
            sum of the values is too large for float64.

    Examples:
        ```python
        import mlnotes as ml

        print(f"fair die:   {ml.mean([1, 2, 3, 4, 5, 6]):.2f}")
        print(f"a gamble:   {ml.mean([-1, 10], p=[0.9, 0.1]):.2f}")
        print("by column: ", ml.mean([[1, 10], [3, 30]]))
        ```

        ```{.text .output .no-copy}
        fair die:   3.50
        a gamble:   0.10
        by column:  [ 2. 20.]
        ```
    """
    x, p = check.items(x, p)
    mu: float | Array = total(x) / len(x) if p is None else dot(p, x)
    return check.in_range("the mean of x", mu)


@np.errstate(all="ignore")
def variance(x: ArrayLike, p: ArrayLike | None = None, ddof: int = 0) -> float | Array:
    """The variance `Var[X] = Σ pᵢ (xᵢ − E[X])²`, or `Σ (xᵢ − x̄)² / (n − ddof)` without `p`.

    Args:
        x: Finite values, of shape (n,), or (n, d) for d features.
        p: The probability of each item, of shape (n,), summing to 1.
        ddof: 0 for the variance of the data themselves, 1 for the unbiased estimate from a
            sample. It must be below n, and 0 when `p` is given.

    Returns:
        A float for a vector; for a matrix, one variance a column, of shape (d,), even if d is 1.

    Raises:
        ValueError: If a value is missing, `p` is not a distribution over the items, or the
            variance is too large for float64.

    Examples:
        ```python
        import mlnotes as ml

        print(f"a coin:   {ml.variance([0, 1], p=[0.7, 0.3]):.2f}")
        print(f"data:     {ml.variance([2, 4, 9]):.2f}")
        print(f"unbiased: {ml.variance([2, 4, 9], ddof=1):.2f}")
        ```

        ```{.text .output .no-copy}
        a coin:   0.21
        data:     8.67
        unbiased: 13.00
        ```
    """
    x, p = check.items(x, p)
    n, ddof = len(x), check.degrees(ddof, len(x), p)
    d = centre(x, p)  # xᵢ − E[X]
    var: float | Array = dot(d, d) / (n - ddof) if p is None else dot(p, d * d)
    return check.in_range("the variance of x", var)


@np.errstate(all="ignore")
def covariance(x: ArrayLike, y: ArrayLike, p: ArrayLike | None = None, ddof: int = 0) -> float:
    """The covariance `cov[X, Y] = Σ pᵢ (xᵢ − E[X])(yᵢ − E[Y])`.

    Without `p` it is `Σ (xᵢ − x̄)(yᵢ − ȳ) / (n − ddof)`.

    Args:
        x: Finite values, of shape (n,).
        y: The values paired with them, of shape (n,).
        p: The probability of each pair, of shape (n,), summing to 1.
        ddof: As in `variance`. The default is 0, where that of `numpy.cov` is 1.

    Raises:
        ValueError: If the inputs do not pair up, a value is missing, or the covariance is
            too large for float64.

    Examples:
        ```python
        import mlnotes as ml

        hours, mark = [1, 2, 3, 6], [18, 22, 24, 28]
        print(f"{ml.covariance(hours, mark):.2f}")
        ```

        ```{.text .output .no-copy}
        6.50
        ```
    """
    x, y, p = check.pairs(x, y, p)
    n, ddof = len(x), check.degrees(ddof, len(x), p)
    dx, dy = centre(x, p), centre(y, p)  # xᵢ − E[X] and yᵢ − E[Y]
    cov: float = dot(dx, dy) / (n - ddof) if p is None else dot(p, dx * dy)
    return check.in_range("the covariance of x and y", cov)


@np.errstate(all="ignore")
def correlation(x: ArrayLike, y: ArrayLike, p: ArrayLike | None = None) -> float:
    """Pearson's correlation `ρ = cov[X, Y] / √(Var[X] Var[Y])`, between −1 and 1.

    Args:
        x: Finite values, of shape (n,).
        y: The values paired with them, of shape (n,).
        p: The probability of each pair, of shape (n,), summing to 1.

    Raises:
        ValueError: If the inputs do not pair up, a value is missing, or `x` or `y` is
            constant, which makes ρ equal to 0/0.

    Examples:
        ```python
        import mlnotes as ml

        hours, mark = [1, 2, 3, 6], [18, 22, 24, 28]
        print(f"{ml.correlation(hours, mark):.3f}")
        ```

        ```{.text .output .no-copy}
        0.964
        ```
    """
    x, y, p = check.pairs(x, y, p)
    (x, _), (y, _) = rescale(x), rescale(y)  # ρ has no units
    dx, dy = centre(x, p), centre(y, p)
    if p is not None:  # then each product below is weighted by pᵢ
        (dx, _), (dy, _) = rescale(np.sqrt(p) * dx), rescale(np.sqrt(p) * dy)
    cov, var_x, var_y = dx.dot(dy), dx.dot(dx), dy.dot(dy)  # a common factor 1/n would cancel
    if var_x == 0 or var_y == 0:
        raise _constant("x" if var_x == 0 else "y")
    rho = float(cov) / math.sqrt(var_x * var_y)
    return max(-1.0, min(rho, 1.0))  # rounding may pass ±1 in the last digit


@np.errstate(all="ignore")
def covariance_matrix(X: ArrayLike, ddof: int = 0) -> Array:
    """The covariance matrix of the data, `Σᵢ (xᵢ − x̄)(xᵢ − x̄)ᵀ / (n − ddof)`.

    Args:
        X: Finite values of shape (n, d), a row for each item. A vector is one feature.
        ddof: As in `variance`. The default is 0, where that of `numpy.cov` is 1.

    Returns:
        A symmetric, positive semidefinite matrix of shape (d, d).

    Raises:
        ValueError: If a value is missing, an entry is too large for float64, or d is above
            10,000 (a result may hold 10⁸ values).

    Examples:
        ```python
        import mlnotes as ml

        X = [[1, 18], [2, 22], [3, 24], [6, 28]]
        print(ml.covariance_matrix(X).round(2))
        ```

        ```{.text .output .no-copy}
        [[ 3.5  6.5]
         [ 6.5 13. ]]
        ```
    """
    X = check.features(X)
    n, ddof = len(X), check.degrees(ddof, len(X))
    D = centre(X)  # its rows are xᵢ − x̄
    cov: Array = D.T.dot(D)
    cov /= n - ddof
    check.in_range("a covariance of X", cov.diagonal())  # no entry is larger than these
    return cov


@np.errstate(all="ignore")
def correlation_matrix(X: ArrayLike) -> Array:
    """The correlation of every pair of features, `Cᵢⱼ = Σᵢⱼ / √(Σᵢᵢ Σⱼⱼ)`.

    Args:
        X: Finite values of shape (n, d), a row for each item. A vector is one feature.

    Returns:
        A symmetric matrix of shape (d, d), with ones on its diagonal.

    Raises:
        ValueError: If a value is missing, a column is constant, or d is above 10,000.

    Examples:
        ```python
        import mlnotes as ml

        X = [[1, 18], [2, 22], [3, 24], [6, 28]]
        print(ml.correlation_matrix(X).round(3))
        ```

        ```{.text .output .no-copy}
        [[1.    0.964]
         [0.964 1.   ]]
        ```
    """
    X, _ = rescale(check.features(X))  # correlations have no units
    cov = covariance_matrix(X)
    sigma = np.sqrt(cov.diagonal())
    if not sigma.all():
        raise _constant(f"column {sigma.argmin()} of X")
    rho: Array = cov / np.outer(sigma, sigma)
    np.fill_diagonal(rho, 1)
    return rho.clip(-1.0, 1.0)  # rounding may pass ±1 in the last digit


def _constant(what: str) -> ValueError:
    return ValueError(
        f"{what} is constant, so its variance is 0 and the correlation is undefined; "
        "leave it out, or use the covariance"
    )
