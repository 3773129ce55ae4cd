"""The Markdown that the build writes where a page has a comment such as `<!-- counts -->`."""

import re
from collections.abc import Mapping

from sitetools.examples import distinct_examples
from sitetools.formulas import Entry
from sitetools.pages import HEADING, chapter_names, page, pages


def expand(markdown: str, entries: Mapping[str, Entry], language: str) -> str:
    writers = {
        "formula-sheet": lambda: formula_sheet(language),
        "counts": lambda: counts(entries),
        "listed-formulas": lambda: listed_formulas(entries),
    }
    comment = re.compile(rf"^<!-- ({'|'.join(writers)}) -->$", re.MULTILINE)
    return comment.sub(lambda found: writers[found[1]](), markdown)  # type: ignore[no-untyped-call]


def formula_sheet(language: str) -> str:
    """Every formula that has a title, under its chapter, linked to its section."""
    parts = []
    for name in chapter_names():
        chapter = page(language, name)
        sections = [
            (chapter.line_of(heading.start()), heading["attributes"].split()[0])
            for heading in HEADING.finditer(chapter.prose)
            if heading["attributes"]
        ]
        parts.append(f"## {chapter.title} {{#{name.replace('/', '-')}}}")
        for formula in chapter.formulas:
            if formula.title:
                section = [anchor for line, anchor in sections if line < formula.line][-1]
                parts.append(
                    f'<div class="entry" markdown>\n\n[{formula.title}]({name}.md{section})\n\n'
                    f"$$\n{formula.tex}\n$$\n{{: #{formula.id} }}\n\n</div>"
                )
    return "\n\n".join(parts)


def counts(entries: Mapping[str, Entry]) -> str:
    checked = [entry for entry in entries.values() if entry.checked]
    rows = {
        "Distinct examples, run and compared": len(distinct_examples()),
        "Displayed formulas, checked": len(checked),
        "… against a function of `mlnotes`": sum(bool(entry.function) for entry in checked),
        "… as an identity or a step of a derivation": sum(not entry.function for entry in checked),
        "… in one dimension only": sum(entry.one_dimensional for entry in checked),
        "Displayed formulas, listed with no value to check": len(entries) - len(checked),
    }
    return "| What | Count |\n| --- | --: |\n" + "\n".join(
        f"| {k} | {v} |" for k, v in rows.items()
    )


def listed_formulas(entries: Mapping[str, Entry]) -> str:
    return "\n".join(
        f"- `{formula.id}`, in [{source.title}](../{source.name}.md): {entries[formula.id].reason}"
        for source in pages("en")
        for formula in source.formulas
        if formula.id in entries and not entries[formula.id].checked
    )
