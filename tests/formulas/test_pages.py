"""Every displayed formula of the site is checked, or listed with a reason."""

import re

import pytest

from sitetools.formulas import catalogue
from sitetools.formulas.report import problem, weakness
from sitetools.pages import FORMULA, LANGUAGES, pages

ENTRIES = catalogue()


def distinct_formulas():
    """A formula that both languages write alike is checked once."""
    found = {}
    for language in LANGUAGES:
        for page in pages(language):
            for formula in page.formulas:
                case = pytest.param(formula, id=f"{language}/{page.name}#{formula.id}")
                found.setdefault((formula.id, formula.tex), case)
    return list(found.values())


FORMULAS = distinct_formulas()
CHECKED = [case for case in FORMULAS if getattr(ENTRIES.get(case.values[0].id), "checked", False)]


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_holds_or_is_listed(formula):
    if message := problem(formula, ENTRIES.get(formula.id)):
        pytest.fail(message, pytrace=False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_display_escapes_by_being_written_another_way(language):
    for page in pages(language):
        rest = re.sub(r"`[^`\n]*`", "", FORMULA.sub("", page.prose))
        stray = re.search(r"\$\$|^ *\\(\[|begin\{)", rest, re.MULTILINE)
        assert not stray, f"{page.path}: write a display between two lines that hold only $$"


def test_every_entry_has_its_formula():
    assert ENTRIES.keys() - {case.values[0].id for case in FORMULAS} == set()


@pytest.mark.slow
@pytest.mark.parametrize("formula", CHECKED)
def test_a_changed_constant_sign_or_exponent_fails(formula):
    if message := weakness(formula, ENTRIES[formula.id]):
        pytest.fail(message, pytrace=False)
