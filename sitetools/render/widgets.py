"""The HTML that a page gains beyond its Markdown: figures, run buttons and the marks of origin."""

import html
import json
import re
from collections.abc import Mapping

from sitetools.figures import Drawing
from sitetools.words import word

IMAGE = re.compile(r'(<figure>\s*)?<p><img alt="([^"]*)" src="figure:([\w-]+)" ?/?></p>')
EXAMPLE = re.compile(
    r'<div class="language-python highlight"><pre>.*?</pre></div>'
    r'(?:\s*<div class="language-text output no-copy highlight">.*?</pre></div>)?',
    re.DOTALL,
)
STATEMENT = re.compile(r'<a class="notes" href="([^"]*)" id="([\w-]+)">')
ADDITION = re.compile(r'(<h\d class="addition"[^>]*>.*?)(?=<a class="headerlink")')
CODE_START = "<pre><span></span><code>"
SAID_BY_SCRIPTS = (
    "run stop editor downloading starting running done raised cut stopped failed crashed"
)


def figures(output: str, drawings: Mapping[str, Drawing]) -> str:
    """Replace each `figure:` image with its SVG and its slider."""

    def inline(found: re.Match[str]) -> str:
        captioned, alternative, name = found.groups()
        if name not in drawings:
            raise ValueError(
                f"the page's module in sitetools/figures/chapters has no {name.replace('-', '_')} "
                "decorated with @figure()"
            )
        if not (captioned and alternative):
            raise ValueError(f"the figure {name} needs a text alternative and a caption")
        drawing = drawings[name]
        svg = drawing.svg.replace("<svg", f'<svg role="img" aria-label="{alternative}"', 1)
        return f'<figure class="drawing" id="figure-{name}">{svg}{_slider(drawing)}'

    return IMAGE.sub(inline, output)


def _slider(drawing: Drawing) -> str:
    if not drawing.readouts:
        return ""
    readout = html.escape(drawing.readouts[drawing.start])
    return (
        f'<label class="slider">{html.escape(drawing.label)} <input type="range" min="0" '
        f'max="{len(drawing.readouts) - 1}" value="{drawing.start}" autocomplete="off" '
        f'aria-valuetext="{readout}" data-readouts="{html.escape(json.dumps(drawing.readouts))}">'
        f'</label><output aria-live="off">{readout}</output>'
    )


def run_buttons(output: str, language: str) -> str:
    """Give every example its buttons now, so that no script moves the page later."""
    buttons = "".join(
        f'<button type="button" data-action="{action}">{word(action, language)}</button>'
        for action in ("edit", "run", "reset")
    )
    bar = f'<div class="example-bar" lang="{language}">{buttons}<span role="status"></span></div>'

    def wrap(found: re.Match[str]) -> str:
        code, end, printed = found[0].partition("</pre></div>")
        return f'<div class="runnable">{code}{end}{bar}{printed}</div>'

    said = " ".join(f'data-{key}="{word(key, language)}"' for key in SAID_BY_SCRIPTS.split())
    output = output.replace("</main>", f'<template id="words" {said}></template></main>')
    # A block that scrolls sideways must be within reach of the keyboard.
    return EXAMPLE.sub(wrap, output).replace(CODE_START, CODE_START[:-1] + ' tabindex="0">')


def origins(output: str, language: str) -> str:
    """Label the statements of the original notes, and the sections added to them."""
    notes, title = word("notes", language), word("notes-title", language)
    output = STATEMENT.sub(
        rf'<a class="notes" href="\1#\2" id="\2" title="{title}">{notes} ', output
    )
    badge, title = word("addition", language), word("addition-title", language)
    return ADDITION.sub(rf'\1 <small class="badge" title="{title}">{badge}</small>', output)
