"""Cuts a display into statements, and each statement into the sides of its relations."""

from dataclasses import dataclass

from sitetools.formulas.errors import FormulaError
from sitetools.formulas.tokens import Group, Item, Items, opens, source, split, tokenize, words

RELATIONS = ("=", "<", ">", r"\le", r"\ge", r"\ne", r"\in", r"\approx", r"\propto", r"\succeq")
SIGNS = ("+", "-")
OPERATORS = (*SIGNS, r"\cdot", "/")
LAYOUT = ("&", r"\cr", r"\quad")
CONDITIONS = ("if", "se", "for", "per", "when", "quando")

_LAYOUTS = [rf"\begin{{{name}}}" for name in ("aligned", "gathered", "split")]
_ARROWS = (r"\Rightarrow", r"\Longrightarrow", r"\implies", r"\iff", r"\Leftrightarrow")
_LINKS = (*CONDITIONS, "and", "e", "with", "con", "where", "dove", "so", "quindi", "then", "allora")
_FOR_ALL = ("for all", "for every", "per ogni")
_CONSTANTS = ("const", "constant", "cost", "costante")


@dataclass(frozen=True)
class Statement:
    """A chain such as a = b ≤ c. `offsets` tells which sides end in "+ const".

    The x of "for all x" is a statement of one side: every point is a new draw of it.
    """

    sides: list[list[Item]]
    relations: list[str]
    offsets: list[bool]


def statements(tex: str) -> list[Statement]:
    """Every claim that a display makes."""
    items: list[Item] = []
    for item in tokenize(tex):
        unwrap = isinstance(item, Group) and opens(item, *_LAYOUTS)
        items.extend(item.items if isinstance(item, Group) and unwrap else [item])
    found = []
    quantified = False
    for clause in _clauses(_join_rows(items)):
        if clause[0] == r"\forall":
            quantified, clause = True, clause[1:]
        sides, relations = split(clause, RELATIONS)
        if not (relations or quantified) or not all(sides):
            raise FormulaError(f"nothing to compare in: {source(clause)}")
        offsets = [side[-2:-1] == ["+"] and words(side[-1]) in _CONSTANTS for side in sides]
        sides = [side[:-2] if cut else side for side, cut in zip(sides, offsets, strict=True)]
        found.append(Statement(sides, relations, offsets))
    if not any(statement.relations for statement in found):
        raise FormulaError("nothing to compare")
    return found


def _join_rows(items: Items) -> list[Item]:
    """Join each continuation line to the line above, and put a comma before any other."""
    joined: list[Item] = []
    for row in split(items, [r"\cr"])[0]:
        while row and row[0] in LAYOUT:
            row = row[1:]
        if not row:
            continue
        left, *right = split(row, ["&"])[0]
        has_left_side = row[0] == "-" and bool(right) and right[0][:1] == ["="] and bool(left)
        begins = row[0] in (*RELATIONS, *OPERATORS) and not has_left_side
        unfinished = bool(joined) and joined[-1] in (*RELATIONS, *OPERATORS)
        if unfinished and row[0] == joined[-1] == r"\cdot":
            row = row[1:]
        joined.extend(row if begins or unfinished else [",", *row])
    return joined


def _clauses(items: Items) -> list[list[Item]]:
    """Cut at punctuation, wide spaces, arrows and linking words."""
    marked: list[Item] = []
    for item, following in zip(items, [*items[1:], ","], strict=True):
        spacing = following in (*RELATIONS, *OPERATORS[2:], "+") or (
            bool(marked) and marked[-1] in (*RELATIONS, *OPERATORS)
        )
        if item == "&" or (item == r"\quad" and spacing):
            continue
        if item == r"\forall" or words(item) in _FOR_ALL:
            marked += [",", r"\forall"]
        elif item in (".", ";", r"\quad", *_ARROWS) or words(item) in _LINKS:
            marked.append(",")
        else:
            marked.append(item)
    clauses = [clause for clause in split(marked, [","])[0] if clause]
    while [r"\dots"] in clauses[1:-1]:  # "j = 1, …, k" says that j is in {1, …, k}
        at = clauses.index([r"\dots"])
        (*name, first), _ = split(clauses[at - 1], ["="])
        if len(name) != 1:
            break
        members = Group(r"\{", (*first, ",", r"\dots", ",", *clauses[at + 1]), r"\}")
        clauses[at - 1 : at + 2] = [[*name[0], r"\in", members]]
    return clauses
