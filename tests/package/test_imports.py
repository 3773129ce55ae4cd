"""Imports run one way: each layer of the package uses only itself and those below it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import mlnotes

ROOT = Path(mlnotes.__file__).parent
LAYERS = {"_checks": 0, "_numerics": 1, "probability": 2, "distributions": 3}
LAYERS |= {"models": 5, "estimation": 5, "__init__": 6}
MIDDLE = 4  # learning, losses, metrics, kernels and the data


def layer(module):
    return LAYERS.get([*module.split("."), "__init__"][1], MIDDLE)


def faults(module, source):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parent = "." * node.level + (node.module or "")
            found += [f"{parent}.{a.name}" if parent == "mlnotes" else parent for a in node.names]
    allowed = {"numpy", *sys.stdlib_module_names}
    if module == "mlnotes.models._base":  # only when scikit-learn itself calls
        allowed.add("sklearn")
    return [
        name
        for name in found
        if name.partition(".")[0] not in allowed
        and not (name.startswith("mlnotes") and layer(name) <= layer(module) and known(name))
    ]


def known(name):
    path = ROOT.parent.joinpath(*name.split("."))
    return path.is_dir() or path.with_suffix(".py").exists()


def test_imports_run_one_way():
    modules = {
        ".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path.read_text("utf-8")
        for path in ROOT.rglob("*.py")
    }
    assert len(modules) > 30
    assert {name: wrong for name, text in modules.items() if (wrong := faults(name, text))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "from mlnotes.distributions import Beta",
        "from mlnotes import losses",
        "from mlnotes import Beta",
        "import mlnotes",
        "from ..models import KMeans",
        "def f():\n    import scipy.stats",
        "from sitetools import pages",
    ],
)
def test_a_planted_import_is_found(line):
    assert faults("mlnotes.probability.expectation", line)


def test_the_import_loads_none_of_numpy_that_numpy_puts_off():
    code = (
        "import sys, numpy; known = set(sys.modules); import mlnotes; "
        "print([name for name in set(sys.modules) - known if name.startswith('numpy')])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
