"""Read the source of `mlnotes` as it is on disk now: a function's text, and what code relies on."""

import ast
import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from textwrap import dedent

from sitetools.pages import ROOT

PACKAGE = ROOT / "mlnotes"
ATTRIBUTE = re.compile(r"\b(?:ml|mlnotes)\.(\w+)")
GAIN = ["models.cart_splits.split_gain"]
HANDS_OVER = {  # where a function leaves its formula to others, the fold shows those too
    "DecisionTreeClassifier.fit": GAIN,
    "DecisionTreeRegressor.fit": GAIN,
    "DecisionTreeRegressor.predict": ["DecisionTreeRegressor.fit"],
    "KernelDensity.predict": ["KernelDensity.score_samples"],
    "GaussianMixture.fit": [f"models.gaussian_mixture._{step}_step" for step in "em"],
    "MLPClassifier.predict_proba": ["models.backpropagation.Network.forward"],
    "Perceptron.fit": ["models.perceptron._mistakes"],
    "SVC.fit": ["models.svm_dual.solve_dual", "models.svm_dual._pairwise_steps"],
    "sigmoid": ["_numerics.exponentials.sigmoid"],
}


def digest(paths: Iterable[Path]) -> str:
    """Changes whenever one of these files does."""
    return hashlib.sha256(b"".join(_digest(*_stamp(path)) for path in sorted(paths))).hexdigest()


def files_used_by(code: str) -> set[Path]:
    """The modules behind the names that `code` takes from `mlnotes`, their imports and data."""
    waiting = [_home("mlnotes", name) for name in ATTRIBUTE.findall(code)]
    if re.search(r"from mlnotes|mlnotes as (?!ml\b)|\(ml\b[^.]", code):  # any name may be reached
        waiting.append(PACKAGE / "__init__.py")
    used: set[Path] = set()
    while waiting:
        if (path := waiting.pop()) not in used:
            used.add(path)
            waiting += [_home(*origin) for origin in _imports(*_stamp(path)).values()]
    if any(path.parent.name == "datasets" for path in used):
        used |= {path for path in (PACKAGE / "datasets").iterdir() if path.is_file()}
    return used


def source(identifier: str) -> tuple[str, str]:
    """The name and the code, without its docstring, of what `mlnotes.Gaussian.pdf` names.

    A model or a fitted attribute stands for `fit`, and a loss's derivative for the loss.
    """
    name, code = _own_source(identifier)
    others = [source(f"mlnotes.{other}")[1] for other in HANDS_OVER.get(name, [])]
    return name, "\n\n\n".join([code, *others])


def _own_source(identifier: str) -> tuple[str, str]:
    module, *rest = identifier.split(".")
    while rest[0] not in _definitions(*_stamp(path := _home(module, rest[0]))):
        if len(rest) == 1:
            return identifier, ""
        module += f".{rest.pop(0)}"
    name = f"{module}.{rest[0]}".removeprefix("mlnotes.")
    node = _definitions(*_stamp(path))[rest[0]]
    if isinstance(node, ast.FunctionDef):
        return name, _text(path, node)
    methods = _methods(path, node)
    method = (
        rest[1] if rest[1:] else "fit" if {"predict", "transform"} & set(methods) else "__init__"
    )
    method = "fit" if method.endswith("_") and method not in methods else method
    if method not in methods:
        return name, ""
    texts = [_text(*methods[method])]
    if methods[method][0] != path:  # an inherited method leaves the formula to the class's own
        called = dict.fromkeys(re.findall(r"self\.(\w+)\(", texts[0]))
        texts += [_text(*methods[it]) for it in called if it in methods and methods[it][0] == path]
    return f"{name}.{method}".removesuffix(".__init__"), "\n\n\n".join(texts)


def _methods(path: Path, node: ast.ClassDef) -> dict[str, tuple[Path, ast.FunctionDef]]:
    found: dict[str, tuple[Path, ast.FunctionDef]] = {}
    for base in reversed([ast.unparse(base).partition("[")[0] for base in node.bases]):
        origin = _imports(*_stamp(path)).get(base)
        file = _home(*origin) if origin else path
        if isinstance(parent := _definitions(*_stamp(file)).get(base), ast.ClassDef):
            found |= _methods(file, parent)
    return found | {it.name: (path, it) for it in node.body if isinstance(it, ast.FunctionDef)}


def _text(path: Path, node: ast.FunctionDef) -> str:
    lines = path.read_text(encoding="utf-8").split("\n")[: node.end_lineno]
    if ast.get_docstring(node):
        del lines[node.body[0].lineno - 1 : node.body[0].end_lineno]
    first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
    return dedent("\n".join(lines[first - 1 :]))


def _home(module: str, name: str) -> Path:
    """The file that `from module import name` reaches, past the packages that only hand it on."""
    path = ROOT.joinpath(*module.split("."))
    if not path.is_dir():
        return path.with_suffix(".py")
    origin = _imports(*_stamp(path / "__init__.py")).get(name)
    if origin and origin != (module, name):
        return _home(*origin)
    candidates = [path / f"{name}.py", path / name / "__init__.py", path / "__init__.py"]
    return next(file for file in candidates if file.exists())


def _stamp(path: Path) -> tuple[Path, int]:
    return path, path.stat().st_mtime_ns


@lru_cache(maxsize=1024)
def _digest(path: Path, modified: int) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@lru_cache(maxsize=1024)
def _definitions(path: Path, modified: int) -> dict[str, ast.FunctionDef | ast.ClassDef]:
    body = ast.parse(path.read_bytes()).body
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}


@lru_cache(maxsize=1024)
def _imports(path: Path, modified: int) -> dict[str, tuple[str, str]]:
    """For each name that a module imports from the package, its module and its name there."""
    return {
        alias.asname or alias.name: (node.module, alias.name)
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("mlnotes")
        for alias in node.names
    }
