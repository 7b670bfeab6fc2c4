"""The warm processes that this judge keeps for starting workers."""

import os

from ..system import can_fork

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .forked import ForkServer
    from .spawned import Spawner

# What `grade`'s hosts import once, and most runs would otherwise: for the students' own code, for
# hashed models, and for the search for a faulty line.
FOR_GRADING = ("heapq", "math", "hashlib", "beamjudge.runner.experiments")
FOR_CONFINED_GRADING = (*FOR_GRADING, "beamjudge.runner.confine.kernel")

_idle: "dict[tuple[str, ...], list[ForkServer | Spawner]]" = {}
if hasattr(os, "register_at_fork"):
    # A forked judge must not talk over its parent's sockets.
    os.register_at_fork(after_in_child=_idle.clear)


def take(preload: tuple[str, ...] = (), numpy: bool = False) -> "ForkServer | Spawner":
    """A host that no other thread is using."""
    host = _idle_or_new(preload)
    if numpy:
        host.load_numpy()
    return host


def _idle_or_new(preload: tuple[str, ...]) -> "ForkServer | Spawner":
    waiting = _idle.setdefault(preload, [])
    try:
        while not (host := waiting.pop()).alive():
            pass
    except IndexError:
        if can_fork():
            from .forked import ForkServer

            return ForkServer(*preload)
        from .spawned import Spawner

        return Spawner(*preload)
    return host


def give_back(host: "ForkServer | Spawner", preload: tuple[str, ...] = ()) -> None:
    _idle.setdefault(preload, []).append(host)


def warm_up(preload: tuple[str, ...] = (), numpy: bool = False) -> None:
    """Starts a host now, so that it gets ready while the judge loads and builds its cases."""
    give_back(take(preload, numpy), preload)
