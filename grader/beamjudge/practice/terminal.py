"""What the interview and the review share in a terminal: prompts, and their saved files."""

import json
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import click
from filelock import FileLock, Timeout

from ..errors import CannotJudge
from ..files import write_whole
from ..paths import relative
from ..render.terminal import echo_markdown, terminal_width
from ..render.text import packed
from ..render.words import printable
from .stored import FromALaterVersion

T = TypeVar("T")
_SYNONYMS = {"quit": "leave", "q": "leave", "exit": "leave", "check": "submit"}


def say(text: str, **style: Any) -> None:
    """Breaks lines between words, and never inside a path."""
    width = terminal_width()
    lines = printable(text).split("\n")
    wrapped = (
        textwrap.fill(x, width, break_long_words=False, break_on_hyphens=False) for x in lines
    )
    click.secho("\n".join(wrapped), **style)


def show_menu(menu: str) -> None:
    click.echo(packed(menu.split(" | "), " | ", terminal_width()))


def ask(prompt: str) -> str:
    """A prompt has no colour: the line editor would count its codes as columns."""
    with suppress(ImportError):
        # Gives prompts the arrow keys. Windows has no such module, and needs none.
        import readline  # noqa: F401
    typed: str = click.prompt(prompt, "", show_default=False, prompt_suffix="")
    return typed.strip()


def completed(typed: str, words: Iterable[str]) -> str | None:
    """Any start of a word will do, if only one word starts so."""
    matches = [word for word in words if word.startswith(typed.lower())]
    return matches[0] if len(matches) == 1 else None


def action_for(typed: str, words: Iterable[str]) -> str | None:
    return completed(_SYNONYMS.get(typed.lower(), typed), words)


def obey(typed: str, actions: Mapping[str, Callable[[], object]], menu: str) -> None:
    """Carries out what was typed, or else shows the menu."""
    try:
        if word := action_for(typed, actions):
            actions[word]()
            return
        for nearest in get_close_matches(typed.lower(), actions, n=1):
            say(f"Did you mean {nearest}?")
        show_menu(menu)
    except (CannotJudge, click.ClickException) as error:
        click.echo(printable(str(error)))


def leave() -> None:
    raise click.Abort


def answer_lines(so_far: str) -> Iterator[str]:
    """The lines of an answer to a follow-up question, as they are typed."""
    say("Type your answer, or say it aloud. An empty line ends it, and Ctrl-C leaves.", dim=True)
    click.echo(printable(so_far), nl=False)
    while line := ask("> "):
        yield f"{line}\n"


def own_mark(model_answer: str) -> str:
    """Shows the model answer. Returns "yes", "partly" or "no"."""
    echo_markdown(f"**Model answer.** {model_answer}")
    mark = None
    while not mark:
        mark = completed(ask("Did you have it? yes | partly | no > "), ("yes", "partly", "no"))
    return mark


def shown(path: Path) -> str:
    return printable(relative(path))


@contextmanager
def held(lock_file: Path, refusal: str) -> Iterator[None]:
    """Keeps a second terminal out, since each would save over the other."""
    try:
        lock = FileLock(lock_file).acquire(blocking=False)
    except Timeout:
        raise CannotJudge(refusal) from None
    with lock:
        yield


def read_saved(
    path: Path, restore: Callable[[Any], tuple[T, list[str]]], advice: str
) -> tuple[T, list[str]]:
    """What `restore` makes of a JSON file. `advice` is for a file that is of no use at all."""
    try:
        return restore(json.loads(path.read_bytes().decode("utf-8-sig", errors="replace")))
    except FromALaterVersion:
        raise CannotJudge(f"{path} is from a later beamjudge. Upgrade to open it.") from None
    except (ValueError, RecursionError) as error:
        raise CannotJudge(f"{path} is damaged ({error}). {advice}") from error


def report_damage(path: Path, damaged: list[str]) -> None:
    """Keeps a copy, since the next save replaces the file."""
    if damaged:
        copy = path.with_name(f"damaged-{path.name}")
        write_whole(copy, path.read_bytes())
        click.echo(
            printable(
                f"Part of {path} is damaged and was reset: {', '.join(damaged)}. "
                f"The rest is kept, and {copy.name} is the file as it was."
            )
        )
