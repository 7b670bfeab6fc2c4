"""The site in Chromium, beside bare Pyodide and pytest inside it.

Needs the `test` extra, Node.js and Chromium. The site is served from loopback: once at full
speed, and once through a host that compresses its files and sends them as a slow link would.
"""

import gzip
import importlib
import shutil
import statistics
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import click
import peers
from exercise import Exercise, Solution, Timing

from beamjudge.pack import open_pack
from beamjudge.web.build import build_site
from beamjudge.web.toolchain import Toolchain

sys.path.append(str(peers.ROOT / "tests"))
kit = importlib.import_module("web.visitor")

# Pyodide as npm ships it, and NumPy's wheel, in a module worker.
_BARE_PAGE = """<script>
const worker = new Worker("worker.js", {type: "module"});
const reply = () => new Promise(resolve => worker.onmessage = ({data}) => resolve(data));
const loaded = reply().then(() => performance.now());
const python = code => (worker.postMessage(code), reply());
</script>"""
_BARE_WORKER = """
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
const wheel = new URL("%s", location).href;
const pyodide = await loadPyodide({ indexURL: "./", createPyodideModule, packages: [wheel] });
pyodide.runPython("import numpy");
onmessage = ({data}) => pyodide.runPythonAsync(data).then(postMessage, e => postMessage(`${e}`));
postMessage("loaded");
"""
_UNPACK = """
from pyodide.http import pyfetch
await (await pyfetch({url!r})).unpack_archive(extract_dir={folder!r})
"""
_IN_PYODIDE = """
import contextlib, io, os, sys, time
os.chdir({folder!r})
sys.path[:0] = [{folder!r}, "/pytest"]
import pytest
for name in ("harness", "callbacks", "submission", "test_cases"):
    sys.modules.pop(name, None)
import harness, submission
arguments = harness.load("arguments")
with contextlib.redirect_stdout(io.StringIO()):
    began = time.perf_counter()
    harness.alone(submission.{function}, arguments)
    middle = time.perf_counter()
    status = pytest.main([*{options!r}, "-p", "no:faulthandler", "--capture=sys", "test_cases.py"])
f"{{middle - began}} {{time.perf_counter() - middle}} {{int(status)}}"
"""
# Presses Submit, and gives the times of the press and of the verdict, from the start of the page.
_SUBMIT = """view => new Promise(resolve => {
    const output = view.querySelector(".output"), began = performance.now();
    new MutationObserver((changes, observer) => {
        observer.disconnect();
        resolve([began, performance.now(), output.querySelector(".report")?.dataset.verdict]);
    }).observe(output, {childList: true});
    view.querySelector("[data-action=submit]").click();
})"""

# Each is megabits a second, and seconds for a round trip.
_LINKS = ((10, 0.04), (1.6, 0.15))
_PACKET_BYTES = 16_384


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class _Link:
    """One connection to the internet, which all of a visitor's requests share."""

    def __init__(self, megabits: float, round_trip: float) -> None:
        self._bytes_a_second, self._round_trip = megabits * 1e6 / 8, round_trip
        self._lock = threading.Lock()
        self._free_at = 0.0
        self.sent = 0

    def host(self) -> type:
        return type("SlowHost", (kit.PlainHost,), {"do_GET": lambda request: self._answer(request)})

    def _answer(self, request: Any) -> None:
        path = Path(request.translate_path(request.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            request.send_error(404)
            return
        data = _compressed(path)
        time.sleep(self._round_trip)
        request.send_response(200)
        request.send_header("Content-Type", request.guess_type(path))
        request.send_header("Content-Encoding", "gzip")
        request.send_header("Content-Length", len(data))
        request.end_headers()
        for start in range(0, len(data), _PACKET_BYTES):
            packet = data[start : start + _PACKET_BYTES]
            with self._lock:
                # A thread that wakes a little late must not make the link any slower.
                begins = max(self._free_at, time.monotonic() - 0.01)
                self._free_at = arrives = begins + len(packet) / self._bytes_a_second
                self.sent += len(packet)
            time.sleep(max(0, arrives - time.monotonic()))
            request.wfile.write(packet)


class Browser:
    def __init__(self, chromium: Any, url: str, root: Path) -> None:
        self._chromium, self._url, self._root = chromium, url, root
        self._visitor = kit.Visitor(chromium.new_context(service_workers="block"), f"{url}site/")
        self._bare = self._bare_page(chromium.new_context())
        [packages] = peers.python("pytest").parent.parent.glob("lib/*/site-packages")
        self._send(packages, "/pytest", leaving_out=("numpy", "pip", "setuptools"))

    def warm_submit(self, exercise: Exercise, solutions: Sequence[Solution]) -> list[Timing]:
        self._visitor.open(exercise.entry.id)
        return [self._timed(exercise, each) for each in [exercise.reference, *solutions]][1:]

    def first_verdict(self, exercise: Exercise, solution: Solution, rounds: int) -> str:
        """From opening a problem with an empty cache to the verdict on the hidden cases."""
        pairs = []
        for _ in range(rounds):
            with self._chromium.new_context() as context:
                bare = self._bare_page(context).evaluate("loaded")
            with self._chromium.new_context() as context:
                visitor = kit.Visitor(context, f"{self._url}site/").open(exercise.entry.id)
                pairs.append((bare, _submitted(visitor, solution)[1]))
        bare, ours = map(statistics.median, zip(*pairs))
        return f"First verdict: {ours:.0f} ms, {ours / bare:.2f} of bare Pyodide loading NumPy"

    def on_slow_links(self, exercise: Exercise, solution: Solution) -> Iterator[str]:
        """The first verdict again, once on each link. The time to download hardly varies."""
        for path in self._root.glob("site/*-*/*.*"):
            _compressed(path)
        for megabits, round_trip in _LINKS:
            link = _Link(megabits, round_trip)
            hosting = kit.hosting(self._root, knows_wasm=True, kind=link.host())
            with hosting as host, self._chromium.new_context() as context:
                visitor = kit.Visitor(context, f"{host.url}site/").open(exercise.entry.id)
                seconds = _submitted(visitor, solution)[1] / 1000
                yield (
                    f"First verdict at {megabits} Mbit/s and {1000 * round_trip:.0f} ms: "
                    f"{seconds:.1f} s, {link.sent / 1e6:.2f} MB"
                )

    def _timed(self, exercise: Exercise, solution: Solution) -> Timing:
        folder = f"/{exercise.entry.id}-{solution.folder.name}"
        self._send(solution.folder, folder)
        function, options = exercise.entry.problem.function, peers.PYTEST[2:]
        said = self._python(_IN_PYODIDE.format(folder=folder, function=function, options=options))
        floor, pytest, status = map(float, said.split())
        assert status in solution.statuses, solution
        began, ended = _submitted(self._visitor, solution)
        return Timing(floor, (ended - began) / 1000, pytest)

    def _bare_page(self, context: Any) -> Any:
        page = context.new_page()
        page.goto(f"{self._url}bare/")
        page.evaluate("loaded")
        return page

    def _python(self, code: str) -> Any:
        return self._bare.evaluate("code => python(code)", code)

    def _send(self, source: Path, folder: str, leaving_out: tuple[str, ...] = ()) -> None:
        archive = self._root / f"{folder[1:]}.zip"
        if not archive.exists():
            with ZipFile(archive, "w") as writer:
                for path in [*source.rglob("*.py"), *source.glob("*.pickle")]:
                    if not (name := str(path.relative_to(source))).startswith(leaving_out):
                        writer.write(path, name)
            if error := self._python(_UNPACK.format(url=self._url + archive.name, folder=folder)):
                raise click.ClickException(error)


def _submitted(visitor: Any, solution: Solution) -> tuple[float, float]:
    visitor.write(solution.source)
    began, ended, verdict = visitor.view.evaluate(_SUBMIT)
    if not verdict or (verdict == "accepted") != solution.right:
        raise click.ClickException(visitor.output.inner_text())
    return began, ended


@contextmanager
def opened(root: Path) -> Iterator[Browser]:
    build_site(open_pack(), root / "site", lambda news: None)
    tools, bare = Toolchain(click.echo), root / "bare"
    shutil.copytree(tools.modules / "pyodide", bare)
    for name in ("pyodide", "pyodide.asm"):
        (bare / f"{name}.mjs").replace(bare / f"{name}.js")
    shutil.copy(tools.numpy_wheel, bare)
    (bare / "index.html").write_text(_BARE_PAGE)
    (bare / "worker.js").write_text(_BARE_WORKER % tools.numpy_wheel.name)
    with kit.hosting(root, knows_wasm=True) as host, kit.chromium() as chromium:
        yield Browser(chromium, host.url, root)
