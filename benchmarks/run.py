"""Times every problem, right and wrong, in every interface: python benchmarks/run.py"""

import statistics
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

import click
import cold
import kernel
import large_class
import peers
import pytorch
from exercise import Exercise, Solution, Timing

import classroom
from beamjudge.pack import open_pack

Interface = Callable[[Exercise, Sequence[Solution]], list[Timing]]

INTERFACES: dict[str, Interface] = {
    "command": cold.command_line,
    "kernel": kernel.live_kernel,
    "pytest": cold.under_pytest,
    "grade": classroom.a_class,
}
_QUICK_PARTS = (*INTERFACES, "notebook", "torch")
PARTS = (*_QUICK_PARTS, "verdict", "class", "browser")
# Each is quick in a kernel, and so needs more rounds to be read through the noise.
_KERNEL_ROUNDS = 3
_HEADLINE = "tied-beam"
_NUMPY_SOLUTION = peers.ROOT / "tests/trials/tied-beam/right/numpy_lexsort.py"


def _typical(timings: Sequence[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*timings)))


def _row(name: str, right: Timing, wrong: Timing | None = None) -> str:
    def times(timing: Timing) -> str:
        return " ".join(f"{1000 * seconds:7.1f}" for seconds in timing)

    row = f"{name:<22}{times(right)} {right.added:6.2f} {right.whole:6.2f}"
    return f"{row}  |{times(wrong)} {wrong.whole:6.2f}" if wrong else row


def _summary(rights: Sequence[Timing], wrongs: Sequence[Timing]) -> str:
    """Each figure is the median over the problems."""
    median = statistics.median
    return (
        f"Right: the judge adds {1000 * median(it.judge - it.floor for it in rights):.1f} ms, "
        f"and the peer {1000 * median(it.peer - it.floor for it in rights):.1f}. "
        f"added {median(it.added for it in rights):.2f} "
        f"(at worst {max(it.added for it in rights):.2f}), "
        f"whole {median(it.whole for it in rights):.2f} "
        f"(at worst {max(it.whole for it in rights):.2f}).\n"
        f"Wrong: {1000 * median(it.judge for it in wrongs):.0f} ms, "
        f"whole {median(it.whole for it in wrongs):.2f}."
    )


def _table(name: str, interface: Interface, exercises: Sequence[Exercise], rounds: int) -> None:
    columns = "  floor   judge    peer"
    click.echo(f"\n{name:<22}{columns}  added  whole  |{columns}  whole")
    repeats = rounds * (_KERNEL_ROUNDS if name == "kernel" else 1)
    rights, wrongs = [], []
    for exercise in exercises:
        rights.append(_typical(interface(exercise, [exercise.reference] * repeats)))
        wrongs.append(_typical(interface(exercise, exercise.wrong)))
        click.echo(_row(exercise.entry.id, rights[-1], wrongs[-1]))
        if exercise.entry.id == _HEADLINE:
            numpy = exercise.solution(_NUMPY_SOLUTION, right=True)
            click.echo(_row("  with NumPy", _typical(interface(exercise, [numpy] * repeats))))
    click.echo(_summary(rights, wrongs))


def _section(title: str, lines: Iterable[str]) -> None:
    click.echo(f"\n{title}")
    for line in lines:
        click.echo(line)


@click.command()
@click.argument("problems", nargs=-1)
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run only these parts.")
@click.option("--quick", is_flag=True, help="One problem, and no browser or large class.")
@click.option("--rounds", default=3, show_default=True, help="Times to run each right solution.")
@click.option(
    "--students",
    default=[1000],
    multiple=True,
    show_default=True,
    help="The size of the large class. Repeat it to compare sizes.",
)
def main(
    problems: tuple[str, ...],
    only: tuple[str, ...],
    quick: bool,
    rounds: int,
    students: tuple[int, ...],
) -> None:
    """In ms. Left of the bar is the reference, and right of it the median of some wrong solutions.

    `added` is what the judge adds to the floor, as a share of what the best peer adds. `whole`
    is the judge's whole time, diagnosis included, as a share of the peer's.
    """
    pack, parts = open_pack(), only or (_QUICK_PARTS if quick else PARTS)
    ids = problems or ([_HEADLINE] if quick else [entry.id for entry in pack.in_order()])
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        exercises = [Exercise(pack[id], root) for id in ids]
        headline = next((each for each in exercises if each.entry.id == _HEADLINE), exercises[0])
        for name, interface in INTERFACES.items():
            if name in parts:
                _table(name, interface, exercises, rounds)
        if "notebook" in parts:
            _section("A solved lesson", (cold.solved_lesson(each, rounds) for each in exercises))
        if "torch" in parts:
            _section("PyTorch", pytorch.lines(headline, exercises, rounds))
        if "verdict" in parts:
            _section("A wrong verdict, over pytest's time", cold.wrong_verdicts(exercises))
        if "class" in parts:
            _section("A large class", large_class.lines(headline, students))
        if "browser" in parts:
            import browser

            site = stack.enter_context(browser.opened(root))
            _table("browser", site.warm_submit, exercises, rounds)
            click.echo(site.first_verdict(headline, headline.reference, rounds))
            for line in site.on_slow_links(headline, headline.reference):
                click.echo(line)


if __name__ == "__main__":
    main()
