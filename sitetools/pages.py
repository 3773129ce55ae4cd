"""Read the Markdown sources: the pages, their fenced blocks and their displayed formulas."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from textwrap import dedent

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
CACHE = ROOT / ".cache"
LANGUAGES = ("en", "it")
ENGLISH_ONLY = ("api/", "project/")

FORMULA = re.compile(
    r"^(?P<indent> *)\$\$\n(?P<tex>(?s:.*?))\n *\$\$$"
    r'(?:\n *\{: #(?P<id>[\w-]+)(?: title="(?P<title>[^"]*)")? \}$)?',
    re.MULTILINE,
)
HEADING = re.compile(r"^(?P<level>#+) (?P<title>.*?)(?: \{(?P<attributes>#[^{}]*)\})?$", re.M)


@dataclass(frozen=True)
class Fence:
    """A fenced block, from its opening `line` to its closing line `end`, counted from 1."""

    info: str
    text: str
    path: Path
    line: int
    end: int


@dataclass(frozen=True)
class Formula:
    """A displayed formula. One with a `title` goes on the formula sheet."""

    id: str
    tex: str
    title: str
    path: Path
    line: int


@dataclass(frozen=True)
class Page:
    """A Markdown file, or a module read as Markdown for the sake of its docstrings."""

    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "Page":
        return cls(path, path.read_text(encoding="utf-8-sig"))

    @property
    def language(self) -> str:
        return self.path.relative_to(DOCS).parts[0]

    @property
    def name(self) -> str:
        """The name that both languages share, such as `probability/rules`."""
        return self.path.relative_to(DOCS / self.language).with_suffix("").as_posix()

    @property
    def title(self) -> str:
        return next(HEADING.finditer(self.prose))["title"]

    @cached_property
    def fences(self) -> list[Fence]:
        return [
            Fence(token.info.strip(), token.content, self.path, token.map[0] + 1, token.map[1])
            for token in fence_parser().parse(self.text)
            if token.type == "fence" and token.map
        ]

    @cached_property
    def prose(self) -> str:
        """The text with its fences blanked out, every character where it was."""
        lines = self.text.split("\n")
        for fence in self.fences:
            inside = slice(fence.line - 1, fence.end)
            lines[inside] = [" " * len(line) for line in lines[inside]]
        return "\n".join(lines)

    @cached_property
    def formulas(self) -> list[Formula]:
        return [
            Formula(
                id=found["id"] or "",
                tex=dedent(found["tex"]),
                title=found["title"] or "",
                path=self.path,
                line=self.line_of(found.start()),
            )
            for found in FORMULA.finditer(self.prose)
        ]

    def line_of(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1


def fence_parser() -> MarkdownIt:
    """A parser that sees fences at any depth: in boxes, tabs, HTML and docstrings."""
    return MarkdownIt("commonmark").disable(["code", "html_block", "inline"])


def pages(language: str) -> list[Page]:
    return [Page.read(path) for path in sorted((DOCS / language).rglob("*.md"))]


def page(language: str, name: str) -> Page:
    return Page.read(DOCS / language / f"{name}.md")


def chapter_names() -> list[str]:
    """The chapters in reading order, which is that of the navigation in `mkdocs.yml`."""
    config = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
    names = re.findall(r"([\w-]+/[\w-]+)\.md$", config, re.MULTILINE)
    return [name for name in names if not name.startswith(ENGLISH_ONLY)]


def where(path: Path, line: int) -> str:
    """A place as editors and terminals link it, such as `docs/en/index.md:12`."""
    return f"{(path.relative_to(ROOT) if path.is_relative_to(ROOT) else path).as_posix()}:{line}"
