"""Windows has no signal that one process can send another, so an event stands in for SIGINT."""

import _winapi
import ctypes
import os
import signal
import sys

assert sys.platform == "win32"

_EVENT_MODIFY_STATE = 2
_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateEventW.restype = _kernel.OpenEventW.restype = ctypes.c_void_p


def _event_name(worker: int) -> str:
    return f"beamjudge-interrupt-{worker}"


def interrupt(worker: int) -> bool:
    """For the judge. False if the worker has gone."""
    event = _kernel.OpenEventW(_EVENT_MODIFY_STATE, False, _event_name(worker))
    if event:
        _kernel.SetEvent(ctypes.c_void_p(event))
        _winapi.CloseHandle(event)
    return bool(event)


def raise_interrupts_until_it_ends(judge: int) -> None:
    """For a thread of the worker."""
    event = _kernel.CreateEventW(None, False, False, _event_name(os.getpid()))
    process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, judge)
    # The result is the place, in the list, of what happened.
    while _winapi.WaitForMultipleObjects([process, event], False, _winapi.INFINITE) == 1:
        signal.raise_signal(signal.SIGINT)
