"""The pytest plugin that makes pytest-markdown-docs find every fence and compare its output."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from markdown_it import MarkdownIt
from pytest_markdown_docs._runners import _Runner, register_runner
from pytest_markdown_docs.definitions import FenceTestDefinition
from pytest_markdown_docs.plugin import MarkdownInlinePythonItem, MarkdownTextFile

from sitetools.examples import Example, examples
from sitetools.examples.rules import lint, stray_fences
from sitetools.pages import Page, fence_parser

COLLECTED: dict[tuple[Path, int], Example] = {}


@register_runner(default=True)
class FreshInterpreter(_Runner):
    def runtest(self, test: FenceTestDefinition, args: dict[str, Any], **_: Any) -> None:
        example = COLLECTED[test.source_path, test.start_line]
        example.compare(example.run())

    def repr_failure(self, test: FenceTestDefinition, excinfo: Any, style: Any = None) -> str:
        return str(excinfo.value)


class FenceRules(pytest.Item):
    """Fails on a fence that nothing tests, and on an example that ruff rejects."""

    def runtest(self) -> None:
        page = Page.read(self.path)
        if faults := stray_fences(page) + lint(examples(page)):
            pytest.fail("\n".join(faults), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class ExampleFile(MarkdownTextFile):
    """A page or a module. Read as text, a module yields the fences of all its docstrings."""

    def collect(self) -> Iterator[pytest.Item]:
        page = Page.read(self.path)
        COLLECTED.update({(self.path, found.code.line): found for found in examples(page)})
        if page.fences:
            yield FenceRules.from_parent(self, name="fences")
        for item in super().collect():  # type: ignore[no-untyped-call]
            if (self.path, item.start_line) in COLLECTED:
                yield item


@pytest.hookimpl(tryfirst=True)
def pytest_markdown_docs_markdown_it() -> MarkdownIt:
    return fence_parser()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ExampleFile | None:
    in_package = file_path.is_relative_to(parent.config.rootpath / "mlnotes")
    if file_path.suffix == ".md" or (file_path.suffix == ".py" and in_package):
        return ExampleFile.from_parent(parent, path=file_path)
    return None


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Run once a block that the two languages share."""
    distinct: dict[object, pytest.Item] = {}
    for item in items:
        if isinstance(item, MarkdownInlinePythonItem):
            example = COLLECTED[item.path, item.start_line]
            distinct.setdefault((example.code.text, example.expected), item)
        else:
            distinct[item] = item
    items[:] = distinct.values()
