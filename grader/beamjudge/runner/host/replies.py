"""Reading a worker's replies one at a time, within bounds of time and size."""

import time
from typing import Any, Protocol

import msgpack

from ..protocol.job import MAX_RESULT_BYTES
from ..protocol.wire import unpack

MAX_TOTAL_BYTES = 32_000_000
_NAP = 0.0005
_CRASH_REPORT_SECONDS, _CRASH_REPORT_BYTES = 5, 200_000


class Worker(Protocol):
    def send(self, data: bytes) -> None:
        """Never blocks, whatever the worker does."""

    def receive(self, timeout: float) -> bytes | None:
        """None if nothing came in time, and empty once the worker has gone."""

    def end(self) -> None: ...

    def exit_status(self) -> int | None: ...


class Replies:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        # Finds where a reply ends. Unpacking before that would trust the lengths that it claims.
        self._scanner = msgpack.Unpacker(read_size=1 << 16, max_buffer_size=2 * MAX_RESULT_BYTES)
        self._buffer = bytearray()
        self._read = 0
        self._behind = False
        # Set while many more replies are on their way, none of which needs an answer.
        self.streaming = False
        self.closed = False
        self.overflowed = False

    def next(self, timeout: float) -> list[Any] | None:
        """The next reply, or None if it does not come in time. Raises ValueError for junk."""
        deadline = time.monotonic() + timeout
        while not (length := self._whole_length()):
            waiting = len(self._buffer)
            self.overflowed = waiting > MAX_RESULT_BYTES or self._read + waiting > MAX_TOTAL_BYTES
            left = deadline - time.monotonic()
            if left <= 0 or self.closed or self.overflowed:
                return None
            if self.streaming and not self._behind:
                # Waking a waiting reader for each reply would slow the worker down.
                time.sleep(_NAP)
            if (data := self._worker.receive(left)) is not None:
                self.closed = not data
                self._behind = len(data) > 8192
                self._buffer += data
                self._scanner.feed(data)
        reply = self._buffer[:length]
        del self._buffer[:length]
        self._read += length
        return unpack(reply)

    def crash_report(self) -> bytes:
        """After junk: the rest of it, if it is what Python writes as it crashes."""
        from .crashes import CRASH_REPORT

        if not CRASH_REPORT.match(self._buffer):
            return b""
        deadline = time.monotonic() + _CRASH_REPORT_SECONDS
        while len(self._buffer) < _CRASH_REPORT_BYTES and time.monotonic() < deadline:
            if (data := self._worker.receive(_CRASH_REPORT_SECONDS)) == b"":
                break
            self._buffer += data or b""
        return bytes(self._buffer)

    def _whole_length(self) -> int:
        """That of the first reply in the buffer, or 0 until all of it has come."""
        if not self._buffer:
            return 0
        try:
            self._scanner.skip()
        except msgpack.OutOfData:
            return 0
        return int(self._scanner.tell()) - self._read
