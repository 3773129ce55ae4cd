"""The set-up's last step: fetch the two builds of NumPy that pip does not install.

python -m sitetools.download
"""

import shutil
import subprocess
import sys
import tomllib

from packaging.requirements import Requirement

from sitetools.pages import ROOT

DOWNLOADS = ROOT / ".downloads"
WASM_NUMPY = DOWNLOADS / "wasm-numpy"
OLDEST_NUMPY = DOWNLOADS / "oldest-numpy"
# The Python and the platform are those of the Pyodide that package.json pins.
FOR_PYODIDE = ["numpy==2.6.0", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
# References for the tests that still import on the oldest NumPy.
BESIDE_OLDEST = ["pandas==2.3.3", "pytz==2025.2", "scipy==1.16.3"]


def oldest_numpy() -> str:
    """The lowest NumPy that `pyproject.toml` allows on this Python."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        if requirement.marker is None or requirement.marker.evaluate():
            return next(iter(requirement.specifier)).version
    raise LookupError("pyproject.toml names no NumPy for this Python")


def main() -> None:
    shutil.rmtree(DOWNLOADS, ignore_errors=True)
    for arguments in (
        ["download", f"--dest={WASM_NUMPY}", *FOR_PYODIDE],
        ["install", f"--target={OLDEST_NUMPY}", f"numpy=={oldest_numpy()}", *BESIDE_OLDEST],
    ):
        pip = [sys.executable, "-m", "pip", *arguments, "--no-deps", "--only-binary=:all:", "-q"]
        subprocess.run(pip, check=True)


if __name__ == "__main__":
    main()
