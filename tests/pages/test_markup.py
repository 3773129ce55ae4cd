"""Maths and code are written in the forms that the checks read."""

import pytest

from sitetools.pages import DOCS, LANGUAGES, Page, pages, where


def test_no_page_has_stray_markup():
    sources = [source for language in LANGUAGES for source in pages(language)]
    places = [where(source.path, line) for source in sources for line in source.stray_markup()]
    assert not places, f"write $x$, each $$ on its own line, or a fence, at {', '.join(places)}"


@pytest.mark.parametrize(
    "markup", ["$$x$$", "$ x $", r"\(y^2\)", r"\[ y \]", r"\begin{aligned}", "<pre>1</pre>"]
)
def test_stray_markup_is_found(markup):
    assert Page(DOCS / "en/a.md", f"# Title\n\n$x$ and `$`\n\n{markup}\n").stray_markup() == [5]
