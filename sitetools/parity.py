"""What the two languages must share: code, output, formulas, figures, links and structure."""

import re
from collections import Counter
from itertools import zip_longest

from sitetools.pages import FORMULA, INLINE_MATHS, Page, blank_out, where

BOX = re.compile(r"^ *(?:!!!|\?\?\?\+?|===|///) ?[\w -]*", re.MULTILINE)
FIGURE = re.compile(r"\]\(figure:([\w-]+)\)")
ANCHOR = re.compile(r"\)\{#([\w-]+)")
ROW = re.compile(r"^ *(\||- |\d+\. )", re.MULTILINE)
COMMENT = re.compile(r"<!--.*?-->")
LINK = re.compile(r"\]\(([^)\s]*(?:\.md|#)[^)\s]*)\)|\]\[(mlnotes[\w.]*)\]")


def _without_words(tex: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"\\text\{[^{}]*\}", r"\\text{}", tex))


def outline(page: Page) -> list[tuple[int, str]]:
    """The parts that must stand in the same order in both languages, each with its line."""
    parts = [
        (fence.line, f"```{fence.info.split(' title=')[0]}\n{fence.text}") for fence in page.fences
    ]
    parts += [
        (f.line, f"formula #{f.id}{' with a title' * bool(f.title)}: {_without_words(f.tex)}")
        for f in page.formulas
    ]
    parts += [
        (h.line, f"{'#' * h.level} #{h.id}{' .addition' * h.is_addition}") for h in page.headings
    ]
    text = blank_out(FORMULA, page.prose)
    for pattern in (BOX, FIGURE, ANCHOR, ROW, COMMENT):
        for found in pattern.finditer(text):
            parts.append((page.line_of(found.start()), found[0].strip()))
    return sorted(parts, key=lambda part: part[0])


def _mentions(page: Page) -> list[tuple[int, str]]:
    """Inline formulas and links, which each language may order as its grammar likes."""
    text = blank_out(FORMULA, page.prose)
    maths = [(m.start(), f"${_without_words(m[1])}$") for m in INLINE_MATHS.finditer(text)]
    links = [(m.start(), f"link to {m[1] or m[2]}") for m in LINK.finditer(text)]
    return [(page.line_of(position), mention) for position, mention in maths + links]


def drift(english: Page, italian: Page) -> list[str]:
    """A message for each way in which the two pages have come apart."""
    faults = []
    ended = (0, "the end of the page")
    for (line, part), (riga, parte) in zip_longest(
        outline(english), outline(italian), fillvalue=ended
    ):
        if part != parte:
            here, there = where(english.path, line), where(italian.path, riga)
            faults.append(f"{here} has\n{part}\nwhere {there} has\n{parte}")
            break
    for one, other in [(english, italian), (italian, english)]:
        mentions = _mentions(one)
        extra = Counter(text for _, text in mentions) - Counter(t for _, t in _mentions(other))
        for text in extra:
            lines = ", ".join(where(one.path, line) for line, same in mentions if same == text)
            faults.append(f"{lines}: {text} stands more often here than in the other language")
    return faults
