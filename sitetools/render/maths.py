"""Take the formulas from Markdown to typeset HTML, with a mark on those that are checked.

Typesetting comes last, after the search index is made: KaTeX's markup is large and slow to parse.
"""

import html
import re
from collections.abc import Mapping
from pathlib import Path

from sitetools.formulas import Entry
from sitetools.pages import FORMULA, Page
from sitetools.render.katex import typeset
from sitetools.words import word

INLINE = re.compile(r'<span class="arithmatex">\\\((.*?)\\\)</span>', re.DOTALL)
DISPLAYED = re.compile(r'<div class="arithmatex">\\\[\s*(?:% ([\w-]+)\n)?(.*?)\\\]</div>', re.S)
HELD = re.compile(r"<tex-(inline|block) data-search-exclude>(.*?)</tex-\1>([.,;:?)]*)", re.DOTALL)
TEXT = re.compile(r"<tex-text>.*?</tex-text>", re.DOTALL)
TAG = re.compile(r"<[^>]*>")
UNBROKEN_LENGTH = 48  # characters of LaTeX
STRAY = re.compile(r"\$|\\[a-z]{2}")
NOT_PROSE = re.compile(r"<(code|pre|tex-\w+)\b.*?</\1>", re.DOTALL)


def carry_ids(markdown: str) -> str:
    """Move each formula's id into a LaTeX comment, which survives the Markdown parser."""

    prose = Page(Path(), markdown).prose

    def inside(found: re.Match[str]) -> str:
        if not found["id"] or prose[found.start() : found.end()].isspace():  # quoted in a fence
            return found[0]
        indent = found["indent"]
        return f"{indent}$$\n{indent}% {found['id']}\n{found['tex']}\n{indent}$$"

    return FORMULA.sub(inside, markdown)


def hold(content: str, entries: Mapping[str, Entry], language: str) -> str:
    """Put each formula in an element that the search index skips, and mark the checked ones."""

    def displayed(found: re.Match[str]) -> str:
        name, tex = found.groups()
        if not name:
            raise ValueError(
                f"nothing can check the formula {tex.strip()}: put each $$ on a line of its own, "
                "and {: #an-id } right below the second"
            )
        block = f"<tex-block data-search-exclude>{tex.strip()}</tex-block>"
        mark = _mark(entries.get(name), language)
        return f'<div class="formula" id="formula-{name}">{block}{mark}</div>'

    def inline(found: re.Match[str]) -> str:
        held = f"<tex-inline data-search-exclude>{found[1]}</tex-inline>"
        return f"<tex-text>{_as_text(html.unescape(found[1]))}</tex-text>{held}"

    content = INLINE.sub(inline, content)
    content = DISPLAYED.sub(displayed, content)
    if stray := STRAY.search(prose := NOT_PROSE.sub("", content)):
        context = prose[max(0, stray.start() - 40) : stray.end() + 40]
        raise ValueError(f"a dollar sign or a LaTeX command is outside any formula: {context}")
    return content


def _as_text(tex: str) -> str:
    """What a search result shows for a formula: its symbols, if they sit on one line."""
    mathml = typeset(tex, False).partition("<annotation")[0]
    return "…" if re.search("<m(su|frac|sqrt|over|under|table)", mathml) else TAG.sub("", mathml)


def _mark(entry: Entry | None, language: str) -> str:
    if entry is None or not entry.checked:
        return ""
    label = entry.function.removeprefix("mlnotes.") if entry.function else word("checked", language)
    label += " (d = 1)" * entry.one_dimensional
    # A loss documents its own derivative.
    target = (entry.function or "checked-formulas").removesuffix(".derivative")
    link = f'<autoref identifier="{target}">✓ {label}</autoref>'
    title = word("checked-title", language)
    return f'<formula-mark data-search-exclude title="{title}">{link}</formula-mark>'


def release(output: str) -> str:
    """Typeset the formulas that `hold` set aside."""

    def set_in_type(held: re.Match[str]) -> str:
        tex, displayed = html.unescape(held[2]), held[1] == "block"
        markup = typeset(tex, displayed)
        # A short formula stays on one line, and with the punctuation that follows it.
        if not displayed and len(tex) <= UNBROKEN_LENGTH:
            return f'<span class="unbroken">{markup}{held[3]}</span>'
        return markup + held[3]

    return HELD.sub(set_in_type, TEXT.sub("", output))
