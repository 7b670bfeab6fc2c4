"""Any system: each worker is a new interpreter, reached through pipes."""

import os
import subprocess
import sys
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import Any

import psutil

from ..system import clean_environment, runner_command


class Spawner:
    """Keeps one interpreter started ahead, so that a run seldom waits for its imports."""

    def __init__(self, *preload: str) -> None:
        self._preload = preload
        self._spare = self._new()

    def _new(self) -> "SpawnedWorker":
        worker = SpawnedWorker()
        for module in self._preload:
            worker.preload(module)
        return worker

    def alive(self) -> bool:
        return self._spare.running()

    def load_numpy(self) -> None:
        if "numpy" not in self._preload:
            self._preload += ("numpy",)
            self._spare.preload("numpy")

    def expect(self, likely_cases: bytes) -> None:
        """Only forked workers make use of this."""

    def start(self, another_soon: bool = False) -> "SpawnedWorker":
        worker, self._spare = self._spare, self._new()
        worker.preload("")
        return worker


def _process_options() -> dict[str, Any]:
    """Ctrl-C is for the judge, so the worker is in a group of its own."""
    if sys.platform == "win32":
        # A virtual environment's python.exe only starts the real one. This skips it, as
        # `multiprocessing` does.
        return {
            "executable": vars(sys)["_base_executable"],
            "env": clean_environment() | {"__PYVENV_LAUNCHER__": sys.executable},
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP,
        }
    return {"env": clean_environment(), "start_new_session": True}


class SpawnedWorker:
    def __init__(self) -> None:
        self._process = psutil.Popen(
            runner_command("single_run", str(os.getpid())),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            **_process_options(),
        )
        # Threads, because Windows cannot wait on a pipe with a timeout.
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._incoming: Queue[bytes] = Queue(maxsize=64)
        self._ended = False
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, daemon=True).start()

    def _write(self) -> None:
        with suppress(OSError), self._process.stdin as pipe:
            while data := memoryview(self._outgoing.get()):
                while data:
                    data = data[pipe.write(data) :]

    def _read(self) -> None:
        with self._process.stdout as pipe:
            while not self._ended and (data := pipe.read(1 << 16)):
                self._incoming.put(data)
        self._incoming.put(b"")

    def running(self) -> bool:
        return self._process.poll() is None

    def preload(self, module: str) -> None:
        """Has it import a module before the clock starts. An empty name ends the list."""
        self.send(f"{module}\n".encode())

    def send(self, data: bytes) -> None:
        self._outgoing.put(data)

    def receive(self, timeout: float) -> bytes | None:
        try:
            return self._incoming.get(timeout=timeout)
        except Empty:
            return None

    def end(self) -> None:
        self._ended = True
        with suppress(psutil.Error):
            for process in [*self._process.children(recursive=True), self._process]:
                process.kill()
        self._outgoing.put(b"")
        while self.receive(0):
            pass
        self._process.wait()

    def exit_status(self) -> int | None:
        return self._process.wait()
