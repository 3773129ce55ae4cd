"""The Italian and the English pages cannot drift apart."""

import pytest

from sitetools.pages import ENGLISH_ONLY, Page, page, pages
from sitetools.parity import drift

NAMES = [source.name for source in pages("en") if not source.name.startswith(ENGLISH_ONLY)]


def test_both_languages_have_the_same_pages():
    assert [source.name for source in pages("it")] == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_languages_agree(name):
    faults = drift(page("en", name), page("it", name))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("right", "planted"),
    [
        ("adelie, dream = 0, 1", "adelie, dream = 0, 2"),
        ("total 1.000", "total 1.001"),
        (r"\frac{p(x, y)}{p(x)}", r"\frac{p(x, y)}{p(y)}"),
        ("$23/60$", "$23/61$"),
        ("{#sum-rule}", "{#somma}"),
        ("{#positive-test .addition}", "{#positive-test}"),
        ("??? solution", "!!! solution"),
        ("figure:bayes-areas", "figure:other"),
        ("{#line-13 .notes}", ""),
        ("(independence.md)", "(moments.md)"),
    ],
)
def test_a_change_to_one_language_is_noticed(right, planted):
    italian = page("it", "probability/rules")
    changed = Page(italian.path, italian.text.replace(right, planted, 1))
    assert "probability/rules.md:" in "".join(drift(page("en", "probability/rules"), changed))
