"""The glue between MkDocs and the functions of `sitetools.render`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from sitetools import pages
from sitetools.figures import Drawing, drawings
from sitetools.formulas import catalogue
from sitetools.render import assets, generated, maths, search, widgets
from sitetools.render.katex import TypesettingError
from sitetools.takeaway import downloads, notebooks

TEMPLATES = FileSystemBytecodeCache()  # compiled once, not on every reload
ENTRIES = catalogue()
DRAWINGS: dict[str, dict[str, Drawing]] = {}


def _name(page: Page) -> str:
    return page.file.src_uri.partition("/")[2].removesuffix(".md")


@contextmanager
def _blaming(page: Page) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        source = pages.Page.read(pages.DOCS / page.file.src_uri)
        start = source.text.find(error.tex) if isinstance(error, TypesettingError) else -1
        line = f":{source.line_of(start)}" if start >= 0 else ""
        raise PluginError(f"docs/{page.file.src_uri}{line}: {error}") from error


def on_config(config: MkDocsConfig) -> None:
    if message := assets.missing_prerequisite():
        raise SystemExit(message)
    gc.set_threshold(100_000)  # a build makes millions of small objects, and few cycles


def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    reference = config.plugins["mkdocstrings"].get_handler("python")  # type: ignore[attr-defined]
    reference.env.bytecode_cache = TEMPLATES
    DRAWINGS.update(drawings(map(_name, nav.pages), config.theme["language"]))


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    env.bytecode_cache = TEMPLATES


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    markdown = downloads.install_line(markdown, downloads.public_address(config.site_url))
    return maths.carry_ids(generated.expand(markdown, ENTRIES, config.theme["language"]))


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    with _blaming(page):
        return search.hide_code(maths.hold(html, ENTRIES, config.theme["language"]))


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    language = config.theme["language"]
    output = search.show_code(output)
    output = downloads.add_links(output, _name(page), language, "../" * page.url.count("/"))
    with _blaming(page):
        output = widgets.origins(widgets.run_buttons(output, language), language)
        return maths.release(widgets.figures(output, DRAWINGS.get(_name(page), {})))


@event_priority(-200)  # after the i18n plugin, which builds the Italian side from this event
def on_post_build(config: MkDocsConfig) -> None:
    if not config.plugins["i18n"].building:  # type: ignore[attr-defined]
        site = Path(config.site_dir)
        search.split_index(site)
        assets.copy_katex(site)
        assets.copy_python(site, downloads.build_wheel(site))
        assets.bundle_editor(site)
        notebooks.write_all(site, downloads.public_address(config.site_url))
