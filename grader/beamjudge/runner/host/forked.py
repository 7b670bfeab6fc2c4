"""Linux: workers forked from a warm process.

The command line starts one before it imports anything else, so this module's imports are the
cheapest that serve: `_socket` and `posix_spawn` save about 10 ms over `socket` and `subprocess`.
"""

import _socket
import os
import select
import sys

from ..system import END, EXPECT, LOAD_NUMPY, START, START_AHEAD, clean_environment, runner_command


class ForkServer:
    """A warm process, which runs one worker at a time. `preload` names modules for it to import."""

    def __init__(self, *preload: str) -> None:
        self._control, theirs = _socket.socketpair()
        self._owed_statuses = 0
        self._another_soon = False
        self._likely_cases = b""
        self._spare: _socket.socket | None = None
        command = runner_command("fork_server", *preload)
        self._pid = os.posix_spawn(
            command[0],
            command,
            clean_environment(),
            file_actions=[(os.POSIX_SPAWN_DUP2, theirs.fileno(), 0)],
            # Out of the terminal's reach: Ctrl-C is for the judge.
            setsid=True,
        )
        theirs.close()

    def alive(self) -> bool:
        try:
            return os.waitpid(self._pid, os.WNOHANG) == (0, 0)
        except ChildProcessError:
            return False

    def load_numpy(self) -> None:
        """For the workers from now on. It takes longer than the rest of a small check."""
        self._control.send(LOAD_NUMPY)

    def expect(self, likely_cases: bytes) -> None:
        """For the workers that start ahead from now on. The warm process only keeps the bytes."""
        if likely_cases != self._likely_cases:
            self._likely_cases = likely_cases
            self._control.sendall(EXPECT + len(likely_cases).to_bytes(4) + likely_cases)

    def start(self, another_soon: bool = False) -> "ForkedWorker":
        """With `another_soon`, the next worker starts when this one ends, to be ready in time."""
        self.exit_status(wait=False)
        worker = self._spare or self._forked(START)
        self._spare, self._another_soon = None, another_soon
        return ForkedWorker(self, worker)

    def _forked(self, order: bytes) -> _socket.socket:
        ours, theirs = _socket.socketpair()
        descriptor = theirs.fileno().to_bytes(4, sys.byteorder)
        self._control.sendmsg([order], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptor)])
        theirs.close()
        return ours

    def end_worker(self) -> None:
        try:
            self._control.send(END)
            # Only now, since preparing it would have slowed the run.
            self._spare = self._forked(START_AHEAD) if self._another_soon else None
        except OSError:
            return
        self._owed_statuses += 1

    def exit_status(self, wait: bool = True) -> int | None:
        """That of the worker last ended."""
        status = None
        try:
            while self._owed_statuses:
                reply = self._control.recv(2, 0 if wait else _socket.MSG_DONTWAIT)
                status = int.from_bytes(reply, "big", signed=True)
                self._owed_statuses -= 1
        except OSError:
            return None
        return status

    def __del__(self) -> None:
        self._control.close()
        if self._spare:
            self._spare.close()


class ForkedWorker:
    def __init__(self, server: ForkServer, channel: _socket.socket) -> None:
        self._server = server
        self._channel = channel
        self._unsent = bytearray()
        self._poll = select.poll()
        channel.setblocking(False)

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._flush()

    def _flush(self) -> None:
        try:
            del self._unsent[: self._channel.send(self._unsent, _socket.MSG_NOSIGNAL)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()
        self._poll.register(self._channel, select.POLLIN | (select.POLLOUT if self._unsent else 0))

    def receive(self, timeout: float) -> bytes | None:
        self._poll.poll(timeout * 1000)
        if self._unsent:
            self._flush()
        try:
            return self._channel.recv(1 << 16)
        except BlockingIOError:
            return None
        except OSError:
            return b""

    def end(self) -> None:
        self._server.end_worker()
        self._channel.close()

    def exit_status(self) -> int | None:
        return self._server.exit_status()
