"""The drawn figures, each filed under a digest of all that it depends on.

Files are added whole, and deleted only when long unused, so several builds can share the folder.
"""

import _thread
import hashlib
import json
import multiprocessing
import os
import shutil
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from sitetools import package
from sitetools.figures import Figure
from sitetools.pages import CACHE, PageError

FOLDER = CACHE / "figures"
MOST_WORKERS = 4
TIME_LIMIT = 60  # seconds of processor time for a figure, with all its frames
KEPT_DAYS = 30


@dataclass(frozen=True)
class Drawing:
    """The first picture, and for each slider its label, its values and where it starts."""

    svg: str
    sliders: dict[str, list[str]]
    start: list[int]


@cache
def key(figure: Figure) -> str:
    used = package.digest(package.files_used_by(figure.code.text))
    parts = [figure.box.id, figure.code.text, used, _tools()]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]


@cache
def _tools() -> str:
    own = package.digest(Path(__file__).parent.glob("*.py"))
    return f"{own} {version('matplotlib')} {version('numpy')}"


def drawing(figure: Figure) -> Drawing:
    return Drawing(**json.loads(_file(figure, "json").read_bytes()))


def png(figure: Figure) -> bytes:
    """The first picture, dark on white, for a notebook."""
    return _file(figure, "png").read_bytes()


def frames(figure: Figure) -> list[dict[str, str]]:
    """The `svg` and the `title` of every position, the last slider moving fastest."""
    return json.loads(_file(figure, "frames.json").read_bytes())


def frames_path(figure: Figure) -> str:
    """Where the site serves a slider's frames."""
    return f"assets/figures/{key(figure)}.json"


def publish_frames(figures: Iterable[Figure], site: Path) -> None:
    for figure in figures:
        if drawing(figure).sliders:
            target = site / frames_path(figure)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(_file(figure, "frames.json"), target)


def prune(used: Iterable[Figure]) -> None:
    """Mark these figures as fresh, and delete the files that no build has used for a month."""
    keys = {key(figure) for figure in used}
    oldest = time.time() - KEPT_DAYS * 86_400
    # An entry's `.json` says that all of it is there, so it goes first.
    for path in sorted(FOLDER.glob("*"), key=lambda path: path.suffixes != [".json"]):
        with suppress(FileNotFoundError):  # another build is at work
            if path.name.partition(".")[0] in keys:
                os.utime(path)
            elif path.stat().st_mtime < oldest:
                path.unlink()


def _file(figure: Figure, suffix: str) -> Path:
    draw_missing([figure])
    return FOLDER / f"{key(figure)}.{suffix}"


def draw_missing(figures: Iterable[Figure]) -> None:
    """Draw in new processes: they share the cores, and under `mkdocs serve` they see new code."""
    stems = {FOLDER / key(figure): figure for figure in figures}
    missing = [job for job in stems.items() if not job[0].with_suffix(".json").exists()]
    if not missing:
        return
    missing.sort(key=lambda job: "sliders" not in job[1].code.text)  # the long jobs first
    FOLDER.mkdir(parents=True, exist_ok=True)
    count = min(len(missing), os.cpu_count() or 1, MOST_WORKERS)
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn")) as workers:
        list(workers.map(_draw, missing))


@contextmanager
def time_limit(figure: Figure, seconds: float) -> Iterator[None]:
    """Count processor time, so that a busy machine fails no figure."""
    deadline, ended = time.process_time() + seconds, threading.Event()

    def watch() -> None:
        while not ended.wait(0.2):
            if time.process_time() > deadline:
                _thread.interrupt_main()

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # `make &` ignores it
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except KeyboardInterrupt:
        if time.process_time() <= deadline:
            raise
        message = f"figure {figure.box.id}: still drawing after {seconds} s"
        raise PageError(figure.code.path, figure.code.line, message) from None
    finally:
        ended.set()
        signal.signal(signal.SIGINT, handler)


def _draw(job: tuple[Path, Figure]) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from sitetools.figures.script import draw

    stem, figure = job
    with time_limit(figure, TIME_LIMIT):
        first, every_frame, picture = draw(figure)
    contents = {
        ".png": picture,
        ".frames.json": json.dumps(every_frame).encode(),
        ".json": json.dumps(asdict(first)).encode(),  # last, since it says that all is there
    }
    for suffix, content in contents.items():
        draft = stem.with_suffix(f".{os.getpid()}")
        draft.write_bytes(content)
        draft.replace(stem.with_suffix(suffix))
