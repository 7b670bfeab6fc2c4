"""A pack's rounds: `rounds/<id>.toml` lists problems that each build on the one before."""

import tomllib
from typing import NamedTuple

from ...errors import CannotJudge
from ...pack import Pack


class RoundPart(NamedTuple):
    problem: str
    minutes: int
    # What the interviewer says first: how this part follows from the last.
    intro: str = ""


class Round(NamedTuple):
    id: str
    title: str
    order: int
    parts: tuple[RoundPart, ...]

    @property
    def minutes(self) -> int:
        return sum(part.minutes for part in self.parts)


def round_ids(pack: Pack) -> list[str]:
    return sorted(path.stem for path in pack.root.glob("rounds/*.toml"))


def rounds_of(pack: Pack) -> list[Round]:
    return sorted((open_round(pack, id) for id in round_ids(pack)), key=lambda each: each.order)


def open_round(pack: Pack, id: str) -> Round:
    path = pack.root / "rounds" / f"{id}.toml"
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CannotJudge(f"{path} is not valid: {error}") from error
    match table:
        case {"title": str(title), "order": int(order), "parts": [_, _, *_] as parts, **rest}:
            if not rest and all(map(_is_a_part, parts)):
                return Round(id, title, order, tuple(RoundPart(**part) for part in parts))
    raise CannotJudge(
        f"{path} is not valid. It needs a title, an order and two or more [[parts]]. "
        "Each part needs a problem and its minutes, and may have an intro."
    )


def _is_a_part(table: object) -> bool:
    match table:
        case {"problem": str(), "minutes": int(minutes), **rest}:
            return minutes > 0 and isinstance(rest.pop("intro", ""), str) and not rest
    return False
