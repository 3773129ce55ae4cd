"""Hands rewritten LaTeX to SymPy.

SymPy gives some letters a meaning (d, x between numbers) and takes only letters in a command, so
every name travels as a made-up command.
"""

import re
from functools import cache
from typing import Any

import sympy
from sympy.parsing.latex import parse_latex
from sympy.parsing.latex.errors import LaTeXParsingError

from sitetools.formulas.errors import FormulaError

parse_latex("1")  # loads the parser, which cannot be imported while evaluation is off

_COMMANDS: dict[str, str] = {}
_NAMES: dict[str, str] = {}
_BINDERS = ("#sum", "#prod", "#max", "#min", "#argmax", "#argmin", "#integral")
_DIGITS = str.maketrans("0123456789", "ABCDEFGHIJ")


def symbol(name: str) -> str:
    """The command that stands for a name."""
    if name not in _COMMANDS:
        _COMMANDS[name] = "Z" + str(len(_COMMANDS)).translate(_DIGITS)
        _NAMES[_COMMANDS[name]] = name
    return "\\" + _COMMANDS[name]


def form(operation: str, *arguments: str) -> str:
    """A notation that SymPy lacks, written as a call. No declared name can begin with #."""
    return f"{symbol('#' + operation)}({','.join(arguments)})"


def name_of(node: Any) -> str:
    """The name behind a parsed symbol or call."""
    return _NAMES[node.name]


@cache
def parse(rewritten: str) -> Any:
    """SymPy's tree, unsimplified, so that matrices keep their order."""
    try:
        with sympy.evaluate(False):
            return parse_latex(rewritten, strict=True, backend="antlr")
    except LaTeXParsingError as error:
        raise FormulaError(f"SymPy cannot read {_restore(rewritten)}") from error


def operations(tree: Any) -> set[str]:
    """The `form`s that a tree holds."""
    return {name_of(call)[1:] for call in tree.atoms(sympy.core.function.AppliedUndef)}


def free_names(tree: Any) -> set[str]:
    """The names in a tree that no sum, product, optimum or integral binds."""
    if tree.is_Symbol:
        return set() if name_of(tree).startswith("#") else {name_of(tree)}
    names: set[str] = set().union(*map(free_names, tree.args))
    if tree.is_Function and name_of(tree) in _BINDERS:
        return names - free_names(tree.args[1])
    return names


def show(tree: Any) -> str:
    """A tree in plain text, to tell a writer how a side was read."""
    if tree.is_Atom:
        return _restore(str(tree))
    parts = [show(argument) for argument in tree.args]
    if tree.is_Pow:
        return f"({parts[0]})^{parts[1]}" if tree.base.is_Pow else "^".join(parts)
    if tree.is_Add or tree.is_Mul:
        return f"({(' + ' if tree.is_Add else ' * ').join(parts)})"
    head = _restore(str(tree.func))
    if head == "at":
        return f"{parts[0]}[{', '.join(parts[1:])}]"
    return f"{parts.pop(0) if head == 'call' else head}({', '.join(parts)})"


def _restore(text: str) -> str:
    return re.sub(r"\\?(Z[A-J]+)", lambda match: _NAMES[match[1]].lstrip("#"), text)
