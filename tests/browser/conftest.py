"""The built site, served under a sub-path, and tabs that record what goes wrong in them."""

import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture(scope="session")
def host(site):
    """A server with the site's `address`, which lists the files that it has `served`."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=site.parent.parent)

        def do_GET(self):
            path = Path(self.translate_path(self.path))
            server.served.append(path / "index.html" if path.is_dir() else path)
            if path.name in server.broken:
                return self.send_error(503)
            if path.suffix == ".woff2" or path.name.startswith("bundle."):
                time.sleep(0.3)  # as on a real network, where what comes late can move the page
            return super().do_GET()

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a closed tab drops its connections
        server.address = f"http://127.0.0.1:{server.server_port}/courses/ml/"
        server.served, server.broken = [], set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def visit(browser, host):
    """Open a page in a new profile, on a phone by default. Its `faults` fill as it runs."""
    contexts = []

    def open_page(url, **options):
        host.served.clear()
        host.broken.clear()
        contexts.append(browser.new_context(**(PHONE | options)))
        tab = contexts[-1].new_page()
        tab.set_default_timeout(60_000)
        tab.faults = faults = []
        tab.on("console", lambda it: it.type == "error" and faults.append(it.text))
        tab.on("pageerror", lambda error: faults.append(str(error)))
        local = (host.address, "data:", "blob:")
        contexts[-1].on("request", lambda it: it.url.startswith(local) or faults.append(it.url))
        tab.goto(host.address + url)
        return tab

    yield open_page
    for context in contexts:
        context.close()
