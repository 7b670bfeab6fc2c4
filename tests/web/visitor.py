"""A plain file host, and someone who uses the site on it through Chromium."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import NamedTuple

from playwright.sync_api import sync_playwright

PATIENCE_MS = 120_000
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class PlainHost(SimpleHTTPRequestHandler):
    """Sends no special headers."""

    def guess_type(self, path):
        return self.server.types.get(PurePosixPath(path).suffix, "application/octet-stream")

    def do_GET(self):
        if self.server.is_down:
            return None
        self.server.asked.append(self.path)
        if any(self.path.endswith(name) for name in self.server.missing):
            return self.send_error(404)
        return super().do_GET()

    def log_message(self, *args):
        pass


@contextmanager
def hosting(folder, knows_wasm=False, kind=PlainHost):
    """The server has its `url`, the paths it was `asked` for, and the names to call `missing`.

    While it `is_down`, it hangs up on every request.
    """
    handler = partial(kind, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.types = _TYPES | ({".wasm": "application/wasm"} if knows_wasm else {})
        server.url = f"http://127.0.0.1:{server.server_port}/"
        server.asked, server.missing, server.is_down = [], set(), False
        server.handle_error = lambda *args: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def chromium():
    """The system's Chromium, or else the one from `playwright install chromium`."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class Verdict(NamedTuple):
    verdict: str
    score: float
    mistake: str


_ONCE_IT_HAS_ENDED = """async (output, patience) => {
    const deadline = performance.now() + patience;
    while (output.getAttribute("aria-busy") !== "false") {
        if (performance.now() > deadline) throw new Error("The run did not end.");
        await new Promise((wake) => setTimeout(wake, 10));
    }
    return {...output.querySelector(".report")?.dataset};
}"""


class Visitor:
    def __init__(self, context, url):
        self.url = url
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        self.requests, self.errors = [], []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.view = page.locator(".view:visible")
        self.editor = self.view.get_by_role("textbox", name="Your code")
        self.output = self.view.locator(".output")

    def open(self, route=""):
        """After the first, this only changes the fragment, so Python stays loaded."""
        self.page.goto(f"{self.url}#/{route}")
        current = f'#views [aria-current][href="#/{route}"]'
        self.page.wait_for_selector(current if route else "#home")
        return self

    def write(self, source):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def click(self, name):
        self.view.get_by_role("button", name=name).click()

    def run(self, source):
        self.write(source)
        self.page.keyboard.press("ControlOrMeta+Enter")
        return self.verdict()

    def submit(self, source):
        self.write(source)
        self.page.keyboard.press("ControlOrMeta+Shift+Enter")
        return self.verdict()

    def verdict(self):
        """Waits for the run to end. None if it ended with a notice in place of a report."""
        # Playwright's own waiting looks less and less often, and would see the end a second late.
        said = self.output.evaluate(_ONCE_IT_HAS_ENDED, PATIENCE_MS)
        return Verdict(said["verdict"], float(said["score"]), said["mistake"]) if said else None
