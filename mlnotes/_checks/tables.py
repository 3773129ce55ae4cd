"""Checks on the variables and states of a joint table."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from mlnotes._checks.labelled import axis_labels, labels

States = Mapping[str, Iterable[Any]] | Iterable[Iterable[Any]]


def names(name: str, value: object, *, empty: bool = False) -> tuple[str, ...]:
    """Return distinct variable names, from one name or from several."""
    found = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    if not all(isinstance(item, str) for item in found):
        raise TypeError(f"{name} must be names, such as 'x', 'y', but got {value!r}")
    if not found and not empty:
        raise ValueError(f"{name} is empty; name at least one variable")
    if len(set(found)) < len(found):
        raise ValueError(f"{name} must not repeat a variable, but got {found}")
    return tuple(map(str, found))


def table_axes(
    name: str, table: object, shape: tuple[int, ...], variables: object, states: Any
) -> dict[str, tuple[Any, ...]]:
    """Return the states of each variable, checked against the table's shape and labels."""
    if isinstance(variables, Set):
        raise TypeError("variables is a set, which has no order; pass a list, one name an axis")
    order = names("variables", variables)
    if len(order) == 1 and shape[1:] == (1,):
        shape = shape[:1]
    if len(order) != len(shape):
        raise ValueError(
            f"variables must name each axis of {name}, which has shape {shape}, but is {order}"
        )
    stated = _by_name(states, order)
    labelled = dict(zip(order, (axis_labels(table), axis_labels(table, "columns")), strict=False))
    return {
        variable: _axis_states(variable, size, stated.get(variable), labelled.get(variable))
        for variable, size in zip(order, shape, strict=True)
    }


def _by_name(states: Any, order: tuple[str, ...]) -> Mapping[str, Any]:
    if states is None:
        return {}
    if isinstance(states, Mapping):
        if unknown := [name for name in states if name not in order]:
            raise ValueError(f"states names {unknown}, but the variables are {order}")
        return states
    if not isinstance(states, Iterable) or isinstance(states, str | Set):
        raise TypeError(f"states must be a dict or a list of lists, but is {states!r}")
    lists = list(states)
    if len(order) == 1 and all(isinstance(s, str) or not isinstance(s, Iterable) for s in lists):
        lists = [lists]  # the states of the only variable
    if len(lists) != len(order):
        raise ValueError(f"states must hold one list for each of {order}, but holds {len(lists)}")
    return dict(zip(order, lists, strict=True))


def _axis_states(variable: str, size: int, stated: Any, labelled: Any) -> tuple[Any, ...]:
    default = tuple(range(size))
    own = default if labelled is None else tuple(labelled)
    if stated is None and own == default:
        return default
    name = f"states[{variable!r}]"
    found = tuple(labels(name, own if stated is None else stated).tolist())
    if len(found) != size or len(set(found)) != size:
        raise ValueError(f"{name} must hold {size} distinct values, but is {found}")
    if own not in (default, found):
        raise ValueError(f"{name} is {found}, but the table is labelled {own}; leave states out")
    return found
