"""The set-up's last step: fetch a build of NumPy that pip does not install.

python -m sitetools.download           the one that runs in the browser
python -m sitetools.download oldest    the oldest that the package allows, for `make check`
"""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from sitetools.pages import ROOT

WASM_NUMPY = ROOT / ".downloads/wasm-numpy"
OLDEST_NUMPY = ROOT / ".downloads/oldest-numpy"
# The Python and the platform are those of the Pyodide that package.json pins.
FOR_PYODIDE = ["numpy==2.6.0", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


def oldest_numpy() -> str:
    """The lowest NumPy that `pyproject.toml` allows on this Python."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        if requirement.marker is None or requirement.marker.evaluate():
            return f"numpy=={next(iter(requirement.specifier)).version}"
    raise LookupError("pyproject.toml names no NumPy for this Python")


def _pip(command: str, into: str, folder: Path, wanted: list[str]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    options = [f"{into}={folder}", "--no-deps", "--only-binary=:all:", "--quiet"]
    subprocess.run([sys.executable, "-m", "pip", command, *options, *wanted], check=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["oldest"]:
        _pip("install", "--target", OLDEST_NUMPY, [oldest_numpy()])
    else:
        _pip("download", "--dest", WASM_NUMPY, FOR_PYODIDE)
