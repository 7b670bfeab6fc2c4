"""`beamjudge review`."""

import click

from ..pack import Pack
from ..practice.review.dialogue import hold_review
from ..runner.host.hosts import warm_up
from ..workspace import Workspace
from .options import pack_option


@click.command("review")
@click.option("--more", is_flag=True, help="Do one more, even if today's review is over.")
@pack_option
def command(more: bool, pack: Pack) -> None:
    """Practise for ten minutes, on what you have done before.

    It picks what is due: a follow-up question that you missed, a problem to write again, or a hunt
    for a bug that it plants in your own solution.
    """
    warm_up()
    hold_review(pack, Workspace.around(), more)
