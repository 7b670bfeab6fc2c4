"""A practice judge for beam search: `check` a solution, ask for a `hint`, read the `solution`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .practice.jupyter import check, hint, show, solution

__all__ = ["check", "hint", "show", "solution"]


def __getattr__(name: str) -> object:
    # Lazy, because the runner's process imports this package and must not load the judge.
    if name in __all__:
        from .practice import jupyter

        return getattr(jupyter, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
