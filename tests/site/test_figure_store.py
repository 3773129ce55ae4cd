"""A figure that never ends stops the build, and the cache forgets only what is long unused."""

import os
import signal
import time

import pytest

from sitetools.figures import figures, store
from sitetools.pages import PageError, page

FIGURE = figures(page("en", "probability/rules"))[0]


def spin():
    while True:
        pass


@pytest.mark.parametrize("handler", [signal.default_int_handler, signal.SIG_IGN])
def test_an_endless_figure_is_stopped_at_its_place_in_a_background_job_too(handler, request):
    usual = signal.signal(signal.SIGINT, handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))
    message = rf"rules.md:{FIGURE.code.line}: figure {FIGURE.box.id}: still drawing"
    with pytest.raises(PageError, match=message), store.time_limit(FIGURE, 0.05):
        spin()


def test_pruning_keeps_what_is_fresh_or_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "FOLDER", tmp_path)
    used = f"{store.key(FIGURE)}.png"
    for name, days in {used: 90, "fresh.json": 29, "old.json": 31, "old.frames.json": 31}.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - days * 86_400,) * 2)
    store.prune([FIGURE])
    store.prune([])  # another checkout's build
    assert {path.name for path in tmp_path.iterdir()} == {used, "fresh.json"}
