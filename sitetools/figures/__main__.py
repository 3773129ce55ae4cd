"""Draw the figures of some modules, in both languages, into the cache files named."""

import importlib
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from sitetools.figures.canvas import Recipe
from sitetools.figures.draw import draw
from sitetools.pages import LANGUAGES


def fill(store: Path) -> None:
    stem = store.name.partition(".")[0]
    module = importlib.import_module(f"sitetools.figures.chapters.{stem}")
    recipes = {
        name.replace("_", "-"): recipe
        for name, recipe in vars(module).items()
        if isinstance(recipe, Recipe)
    }
    drawn = {
        language: {name: asdict(draw(name, recipe, language)) for name, recipe in recipes.items()}
        for language in LANGUAGES
    }
    store.parent.mkdir(parents=True, exist_ok=True)
    for outdated in set(store.parent.glob(f"{stem}.*.json")) - {store}:
        outdated.unlink(missing_ok=True)
    draft = store.with_suffix(f".{os.getpid()}")  # another build may be reading the store
    draft.write_text(json.dumps(drawn), encoding="utf-8")
    draft.replace(store)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        fill(Path(argument))
