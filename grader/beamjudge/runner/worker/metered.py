"""Calls to the callbacks whose calls are counted, as the submission's process makes them."""

import pickle
from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any, BinaryIO

from ..protocol.outcome import answer_call
from ..protocol.wire import pack, pack_calls, unpack_value

_MOST_UNSENT_BYTES = 50_000


class MeteredCalls:
    """For a mark, the judge keeps the callback and answers each call, so no count can be forged.

    In practice it lends the callback, which spares a trip for each call, and is told of the calls.
    The callback gets the same plain arguments either way.
    """

    def __init__(self, inbox: BinaryIO, send: Callable[[bytes], None]) -> None:
        self.lent: Mapping[int, Any] = {}
        self._inbox = inbox
        self._send = send
        self._unsent: list[bytes] = []
        self._unsent_bytes = 0
        # A solution may call its model from several threads.
        self._lock = Lock()

    def ask(self, position: int, args: list[Any]) -> Any:
        with self._lock:
            if position in self.lent:
                answer = self._answered_here(position, pack(args))
            else:
                self._send(pack(["ask", position, args]))
                answer = pickle.load(self._inbox)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _answered_here(self, position: int, packed: bytes) -> Any:
        answer = answer_call(self.lent[position], unpack_value(packed), [])
        if not isinstance(answer, Exception):
            self._unsent.append(packed)
            self._unsent_bytes += len(packed)
        if self._unsent_bytes > _MOST_UNSENT_BYTES:
            self._send(self.news())
        return answer

    def news(self) -> bytes:
        """The reply that lists the calls which the judge has not heard of, if there are any."""
        if not self._unsent:
            return b""
        unsent, self._unsent, self._unsent_bytes = self._unsent, [], 0
        return pack_calls(unsent)
