"""The group of commands."""

import importlib
from pathlib import Path
from typing import Any

import click

from ..errors import CannotJudge
from ..render.words import printable
from .options import PACK_HELP

# In the order of the help page. Each is `command` in the module of that name.
COMMANDS = (
    "list",
    "show",
    "start",
    "check",
    "hint",
    "solution",
    "interview",
    "review",
    "new",
    "verify",
    "grade",
    "gradescope",
    "site",
)


class _Failure(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f".{cmd_name}", __package__).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (CannotJudge, OSError) as error:
            raise _Failure(printable(str(error))) from error
        except KeyboardInterrupt:
            # click would exit 1, which means "judged and not accepted".
            ctx.exit(130)


@click.group(
    cls=_Commands,
    # Only the names, from which click suggests one after a typo.
    commands=[click.Command(name) for name in COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--pack", type=click.Path(path_type=Path), metavar="DIR", help=PACK_HELP)
@click.version_option(package_name="beamjudge")
@click.pass_context
def main(context: click.Context, pack: Path | None) -> None:
    """Practise beam search and the decoding around it. Begin with `beamjudge start`."""
    context.obj = pack
