"""Makes small mistakes in a formula, to see that its check notices each of them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sitetools.formulas.checker import verify
from sitetools.formulas.entries import Entry
from sitetools.formulas.errors import FormulaError

_SITE = re.compile(
    r"(?P<kept>\\(?:text|mathrm|operatorname|[hv]?phantom)\{[^{}]*\}|\\\\\s*\[[^\]]*\])"
    r"|(?P<transpose>\^\s*(?:\\top|\{\\top\}))"
    r"|(?P<exponent>\^\s*(?:[a-zA-Z]|\{[a-zA-Z](?:_\w)?\}))"
    r"|(?P<digit>(?<=[_^])\d|(?<=frac)\d|(?<=frac\d)\d)"
    r"|(?P<number>\d+(?:\.\d+)?)"
    r"|(?P<sign>[+-])"
    r"|(?P<pi>\\pi(?![a-zA-Z_]))"
)


def mutants(tex: str) -> Iterator[tuple[str, str]]:
    """Each formula that differs in one constant, sign or exponent, after a note of the change."""
    for site in _SITE.finditer(tex):
        old = site[0]
        if site.lastgroup == "kept":
            continue
        if site.lastgroup in ("digit", "number"):
            new = old[:-1] + str((int(old[-1]) + 1) % 10)
        elif site.lastgroup == "exponent":
            new = f"^{{{old[1:]} + 1}}"
        else:
            new = {"+": "-", "-": "+", r"\pi": " 3 "}.get(old, " ")
        before, after = tex[: site.start()], tex[site.end() :]
        note = f"{before[-25:]}«{old} → {new.strip()}»{after[:15]}"
        yield " ".join(note.split()), before + new + after


def survivors(formula: str, tex: str, entry: Entry) -> list[str]:
    """The changes that the check lets through."""
    entry = replace(entry, function=None)
    found = []
    for note, mutant in mutants(tex):
        try:
            verify(formula, mutant, entry)
        except FormulaError:
            continue
        found.append(note)
    return found
