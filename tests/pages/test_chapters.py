"""Every chapter has the parts that a student relies on, and together they pin the package."""

import re

import pytest

import mlnotes as ml
from sitetools.examples import distinct_examples, examples
from sitetools.examples.pinning import holes
from sitetools.pages import chapter_names, page


@pytest.mark.parametrize("name", chapter_names())
def test_a_chapter_has_goals_a_figure_solved_exercises_and_a_summary(name):
    chapter = page("en", name)
    assert "!!! goals" in chapter.text
    assert "(figure:" in chapter.text
    assert [h.id for h in chapter.headings if h.level == 2][-2:] == ["exercises", "summary"]
    assert all(heading.id for heading in chapter.headings[1:])
    exercises = chapter.text.split("!!! exercise")[1:]
    assert len(exercises) >= 3
    for exercise in exercises:
        assert re.search(r'\?\?\? solution "Solution"\n(\n|    .*\n)*?    ```python', exercise)
    assert page("it", name).text.count('??? solution "Soluzione"') == len(exercises)


def test_the_chapters_pin_the_package():
    codes = [found.code.text for name in chapter_names() for found in examples(page("en", name))]
    assert holes(codes) == {}


def test_the_pinning_check_finds_holes():
    found = holes(
        [
            "import mlnotes as ml; print(round(ml.entropy([0.5, 0.5])))",
            "import mlnotes as ml; print(ml.Gaussian.fit([1, 2]).pdf(1), ml.losses.hinge(1, 0))",
        ]
    )
    assert "changes no output" in found["entropy"]
    assert found["Gaussian.logpdf"] == found["losses.hinge.derivative"] == "no example calls it"
    assert not {"Gaussian.fit", "Gaussian.pdf", "losses.hinge"} & set(found)


def test_every_public_name_has_an_example_in_its_docstring():
    modules = [ml, ml.losses, ml.datasets]
    members = {name: getattr(module, name) for module in modules for name in module.__all__}
    bare = [name for name, it in members.items() if callable(it) and "```python" not in it.__doc__]
    assert bare == []


def test_the_pages_have_a_hundred_distinct_examples():
    assert sum(found.code.path.suffix == ".md" for found in distinct_examples()) >= 100
