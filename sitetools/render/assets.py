"""The third-party files that the site serves itself, so that a reader contacts no other host."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from sitetools.download import WASM_NUMPY
from sitetools.pages import ROOT

NODE_MODULES = ROOT / "node_modules"
BROWSER = ROOT / "sitetools/browser"
PYODIDE_MODULES = ["pyodide.mjs", "pyodide.asm.mjs"]
PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]


def missing_prerequisite() -> str | None:
    """One line that says what to run, if the build cannot go ahead."""
    if not shutil.which("node"):
        return "Node.js is missing: install Node 20 or later, with npm, then run `make setup`."
    if not all((NODE_MODULES / name).is_dir() for name in ("katex", "pyodide", "esbuild")):
        return "node_modules is missing: run `make setup` (without make: `npm ci`)."
    if not any(WASM_NUMPY.glob("*.whl")):
        return "NumPy for the browser is missing: run `python -m sitetools.download`."
    return None


def copy_katex(site: Path) -> None:
    source, target = NODE_MODULES / "katex", site / "assets/katex"
    older = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(source / "dist/fonts", target / "fonts", ignore=older, dirs_exist_ok=True)
    shutil.copy(source / "dist/katex.min.css", target)
    shutil.copy(source / "LICENSE", target)


def copy_python(site: Path, wheel: Path) -> None:
    """Pyodide and the wheels, with `files.json`, the sizes of what the first Run fetches."""
    target = site / "assets/python"
    target.mkdir(parents=True, exist_ok=True)
    for name in PYODIDE_MODULES:
        shutil.copy(NODE_MODULES / "pyodide" / name, target)
    sources = [NODE_MODULES / "pyodide" / name for name in PYODIDE_DATA]
    sources += [*WASM_NUMPY.glob("*.whl"), BROWSER / "run_example.py"]
    fetched = [wheel, *(Path(shutil.copy(source, target)) for source in sources)]
    sizes = {Path(os.path.relpath(f, target)).as_posix(): f.stat().st_size for f in fetched}
    (target / "files.json").write_text(json.dumps(sizes), encoding="utf-8")


def bundle_editor(site: Path) -> None:
    options = {
        "entryPoints": [str(BROWSER / "editor.js")],
        "outdir": str(site / "assets/javascripts"),
        "bundle": True,
        "minify": True,
        "format": "esm",
        "banner": {"js": "/*! Includes CodeMirror and Lezer: Marijn Haverbeke and others, MIT */"},
    }
    script = f"require('esbuild').buildSync({json.dumps(options)})"
    subprocess.run(["node", "--input-type=commonjs", "--eval", script], cwd=ROOT, check=True)
