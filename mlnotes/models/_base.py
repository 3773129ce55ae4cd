"""What all the models share: parameters, columns and a fit that is whole or absent.

A model stores its parameters as given, under the names in its signature, and checks them in
`fit`. What it learns goes in attributes that end in `_`. That is scikit-learn's protocol too.
"""

from __future__ import annotations

import functools
import inspect
import math
import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from mlnotes import _checks as check
from mlnotes import metrics
from mlnotes._checks import Array, ArrayLike, Indices, Labels
from mlnotes._checks.classes import encode

MAX_PAIRED_ITEMS = 10_000
"""The most items for a fit that holds an n × n matrix: 800 MB of float64."""


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit`. It is an AttributeError too, so that `hasattr` works."""


class Model:
    """What every model has. It predicts only from the columns that it was fitted to.

    Examples:
        ```python
        import mlnotes as ml

        model = ml.LinearRegression().set_params(lam=5.0)
        print(model, model.get_params())
        x, t = [0, 1, 2, 3], [1, 3, 5, 7]
        print(f"R2 = {model.fit(x, t).score(x, t):.2f}")
        ```

        ```{.text .output .no-copy}
        LinearRegression(lam=5.0) {'lam': 5.0, 'intercept': True}
        R2 = 0.75
        ```
    """

    _estimator_type: ClassVar[str | None] = None  # or "clusterer", "density_estimator"
    _takes_counts: ClassVar[bool] = False
    _learned: frozenset[str] = frozenset()
    n_features_in_: int

    def __init_subclass__(cls) -> None:
        if "fit" in vars(cls):
            cls.fit = _whole_or_absent(vars(cls)["fit"])  # type: ignore[attr-defined]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the model's parameters by name. Only a `Pipeline` has `deep` ones."""
        return {name: getattr(self, name) for name in _defaults(type(self))}

    def set_params(self, **params: Any) -> Self:
        """Change parameters by name, and return the model, which must then be fitted again."""
        known = self.get_params()
        if unknown := params.keys() - known.keys():
            raise ValueError(
                f"{type(self).__name__} has no parameter {min(unknown)!r}; it has {list(known)}"
            )
        self._forget()
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        shown = (
            f"{name}={getattr(self, name)!r}"
            for name, default in _defaults(type(self)).items()
            if repr(getattr(self, name)) != repr(default)
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    if not TYPE_CHECKING:  # or a type checker would accept any misspelt attribute

        def __getattr__(self, name):
            if "_" in (name[0], name[-1]) and name[:2] != "__" and not self._learned:
                raise NotFittedError(f"{type(self).__name__} is not fitted yet; call fit first")
            return object.__getattribute__(self, name)

    def __sklearn_is_fitted__(self) -> bool:
        return bool(self._learned)

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this method

        kind = self._estimator_type
        return utils.Tags(
            estimator_type=kind,
            input_tags=utils.InputTags(sparse=True, positive_only=self._takes_counts),
            target_tags=utils.TargetTags(required=kind in ("classifier", "regressor")),
            classifier_tags=utils.ClassifierTags(poor_score=self._takes_counts)
            if kind == "classifier"
            else None,
            regressor_tags=utils.RegressorTags() if kind == "regressor" else None,
            transformer_tags=utils.TransformerTags() if hasattr(self, "transform") else None,
        )

    def _forget(self) -> None:
        for name in self._learned:
            vars(self).pop(name, None)

    def _training_items(self, X: ArrayLike) -> Array:
        """Return X as an (n, d) matrix, perhaps the caller's own, and remember its columns."""
        items = _dense(X)
        self.n_features_in_, self._columns = items.shape[1], column_names(X)
        return items

    def _new_items(self, X: ArrayLike) -> Array:
        """Return X as an (n, d) matrix, if the model was fitted to the same columns."""
        self._require_same_columns(X)
        items, width = _dense(X), self.n_features_in_
        if items.shape[1] != width:
            advice = "pass the same columns as to fit"
            if items.shape == (width, 1):
                advice = "a vector is one feature, so write a single item x as the row [x]"
            raise ValueError(
                f"X has {items.shape[1]} feature(s), but the model was fitted to {width}; {advice}"
            )
        return items

    def _require_same_columns(self, X: object, name: str = "X") -> None:
        fitted, columns = self._columns, column_names(X)
        if columns is not None and fitted is not None and columns != fitted:
            raise ValueError(
                f"{name} has the columns {reprlib.repr(columns)}, but the model was fitted to "
                f"{reprlib.repr(fitted)}; select those columns, in that order"
            )

    def _limit_pairs(self, n: int) -> None:
        """Refuse, before any memory is taken, an n × n matrix past the limit."""
        if n > MAX_PAIRED_ITEMS:
            raise ValueError(
                f"X has {n:,} items, but {type(self).__name__} holds an n × n matrix and takes "
                f"at most {MAX_PAIRED_ITEMS:,}; fit it to a random sample of the rows"
            )

    def _progress(self, unit: str, step: int, total: int | None = None, **values: float) -> None:
        """With `verbose`, print a line at steps 1, 2 … 10, 20 … 100, 200 … and at the last."""
        if vars(self)["verbose"] and (step == total or not str(step)[1:].strip("0")):
            where = f"{unit} {step}" + (f" of {total}" if total else "")
            print(where, *(f"{name} {x:.4g}" for name, x in values.items()), sep=", ", flush=True)


class Classifier(Model):
    """A model of labels. It gives `decision_function`, `predict_proba`, or both.

    Examples:
        ```python
        import mlnotes as ml

        x, t = [1, 2, 3, 4], ["no", "no", "yes", "yes"]
        model = ml.LogisticRegression(lam=1).fit(x, t)
        print(model.classes_, model.predict([0, 5]))
        print(f"accuracy: {model.score(x, ['no', 'yes', 'yes', 'yes']):.3f}")
        ```

        ```{.text .output .no-copy}
        ['no' 'yes'] ['no' 'yes']
        accuracy: 0.750
        ```
    """

    _estimator_type = "classifier"
    classes_: Labels

    def predict(self: Any, X: ArrayLike) -> Labels:
        """Return each row's class of highest score, the first in `classes_` if several tie."""
        scores = getattr(self, "decision_function", None) or self.predict_proba
        y = scores(X)
        return self.classes_.take(y > 0 if y.ndim == 1 else y.argmax(axis=1))

    def score(self, X: ArrayLike, t: ArrayLike) -> float:
        """Return the accuracy: the share of the rows of X whose label is predicted right."""
        check.aligned(X=X, t=t)
        y, known = self.predict(X), self.classes_.tolist()
        check.same_length(X=y, t=(t := check.labels("t", t)))
        all_met = set(encode(t)[0].tolist()) <= set(known)  # if not, t may be coded otherwise
        return metrics.accuracy(t, y, known if all_met else None)

    def _training_set(self, X: ArrayLike, t: ArrayLike) -> tuple[Array, Indices]:
        """Set `classes_`; return the items, and the position of each one's label in it."""
        check.aligned(X=X, t=t)
        items, labels = self._training_items(X), check.labels("t", t)
        check.same_length(X=items, t=labels)
        classes, codes = encode(labels)
        if len(classes) < 2:
            raise ValueError(f"t holds one class, {classes.tolist()}; pass two classes or more")
        if len(classes) > 2 and classes.dtype.kind == "f" and np.any(classes % 1):
            raise ValueError(
                f"t holds continuous values, {reprlib.repr(classes.tolist())}, but a classifier "
                "takes labels; use a regression, or if they are classes pass them as text"
            )
        self.classes_ = check.frozen(classes)
        return items, codes

    def _against_the_rest(self, codes: Indices) -> list[Array]:
        """Return labels t = ±1 for each class against the rest; of two, for the second alone."""
        K = len(self.classes_)
        return [np.where(codes == k, 1.0, -1.0) for k in ([1] if K == 2 else range(K))]


class Regressor(Model):
    """A model of real targets. It gives `predict`."""

    _estimator_type = "regressor"

    def score(self: Any, X: ArrayLike, t: ArrayLike) -> float:
        """Return R², the share of the variance of t that the predictions for X explain."""
        check.aligned(X=X, t=t)
        return metrics.r2(check.vector("t", t), self.predict(X))

    def _training_set(self, X: ArrayLike, t: ArrayLike) -> tuple[Array, Array]:
        """Return the items and their targets, perhaps the caller's own arrays."""
        check.aligned(X=X, t=t)
        items, targets = self._training_items(X), check.vector("t", t)
        check.same_length(X=items, t=targets)
        return items, targets


class Transformer(Model):
    """A map from items to new features. It gives `fit(X, t=None)` and `transform`."""

    def fit_transform(self: Any, X: ArrayLike, t: ArrayLike | None = None) -> Array:
        """Fit to X, and return X transformed."""
        return self.fit(X, t).transform(X)


def _whole_or_absent(fit: Callable[..., Any]) -> Callable[..., Any]:
    """Make `fit` start from an unfitted model, and leave one if it fails or is interrupted."""

    @functools.wraps(fit)
    def fit_afresh(self: Model, *args: Any, **options: Any) -> Any:
        self._forget()
        blank = set(vars(self))
        try:
            result = fit(self, *args, **options)
        except BaseException:
            for name in vars(self).keys() - blank:
                delattr(self, name)
            raise
        self._learned = frozenset({"_learned", *(vars(self).keys() - blank)})
        return result

    return fit_afresh


_signature: Callable[[type], inspect.Signature] = functools.cache(inspect.signature)


def _defaults(kind: type) -> dict[str, Any]:
    return {name: given.default for name, given in _signature(kind).parameters.items()}


def _dense(X: Any) -> Array:
    if hasattr(X, "toarray"):  # a sparse matrix, such as scikit-learn's encoders give
        check.affordable("X, made dense,", math.prod(X.shape))
        X = X.toarray()
    return check.matrix("X", X)


def column_names(X: object) -> list[Any] | None:
    """Return the column names of a pandas or polars table; None for anything else."""
    columns = check.axis_labels(X, "columns")
    return None if columns is None else list(columns)
