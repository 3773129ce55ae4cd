"""Typeset LaTeX with KaTeX, in one Node process that lasts as long as the build."""

import atexit
import json
import subprocess
from functools import cache
from pathlib import Path


class TypesettingError(ValueError):
    """KaTeX could not typeset `tex`."""

    def __init__(self, message: str, tex: str) -> None:
        super().__init__(message)
        self.tex = tex


@cache
def _node() -> subprocess.Popen[str]:
    command = ["node", str(Path(__file__).with_suffix(".mjs"))]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", bufsize=1)
    atexit.register(process.communicate)
    return process


@cache
def typeset(tex: str, display: bool) -> str:
    """Return HTML with MathML, or raise with KaTeX's complaint."""
    node = _node()
    assert node.stdin is not None
    assert node.stdout is not None
    node.stdin.write(json.dumps({"tex": tex, "displayMode": display}) + "\n")
    answer = json.loads(node.stdout.readline())
    if "error" in answer:
        raise TypesettingError(answer["error"], tex)
    return answer["html"]
