"""Puts together, in a runner, the parts of a live function that pickle cannot copy."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

Function = Callable[..., Any]


def cached(function: Function, options: Any) -> Any:
    """An `lru_cache` helper, with nothing remembered."""
    return functools.lru_cache(**options)(function)


def dispatching(default: Function) -> Any:
    return functools.singledispatch(default)


def register_all(dispatcher: Any, registry: Mapping[type, Function]) -> None:
    for kind, function in registry.items():
        dispatcher.register(kind, function)
