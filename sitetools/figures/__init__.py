"""The figures of the pages: drawn from `mlnotes` at build time, and kept until their code changes.

The figures of the page `probability/rules` are in `chapters/probability_rules.py`.
"""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from sitetools.pages import CACHE, ROOT

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Drawing:
    """An inline SVG and, if it has a slider, its label, its readouts and its first position."""

    svg: str
    label: str = ""
    readouts: list[str] = field(default_factory=list)
    start: int = 0


def module_of(page_name: str) -> Path:
    return HERE / "chapters" / f"{page_name.replace('/', '_').replace('-', '_')}.py"


def drawings(page_names: Iterable[str], language: str) -> dict[str, dict[str, Drawing]]:
    """The figures of these pages, by page and by name."""
    shared = [*ROOT.glob("mlnotes/**/*.py"), *ROOT.glob("mlnotes/**/*.csv"), *HERE.glob("*.py")]
    common = b"".join(path.read_bytes() for path in sorted([*shared, ROOT / "constraints.txt"]))
    stores = {}
    for name in page_names:
        if (module := module_of(name)).exists():
            digest = hashlib.sha256(common + module.read_bytes()).hexdigest()[:16]
            stores[name] = CACHE / "figures" / f"{module.stem}.{digest}.json"
    _draw([store for store in stores.values() if not store.exists()])
    return {
        name: {
            figure: Drawing(**fields)
            for figure, fields in json.loads(store.read_bytes())[language].items()
        }
        for name, store in stores.items()
    }


def _draw(stores: list[Path]) -> None:
    """Draw in new processes: they share the cores, and under `mkdocs serve` they see new code."""
    count = min(len(stores), os.cpu_count() or 1, 4)
    command = [sys.executable, "-m", "sitetools.figures"]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    workers = [
        subprocess.Popen([*command, *stores[i::count]], env=one_thread) for i in range(count)
    ]
    statuses = [worker.wait() for worker in workers]
    if any(statuses):
        raise RuntimeError("a figure could not be drawn: see the traceback above")
