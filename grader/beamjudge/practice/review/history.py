"""What interviews add to a learner's history."""

from collections.abc import Iterable, Mapping

from ..interview.record import Interview
from .record import History


def with_interviews(
    histories: Mapping[str, History], interviews: Iterable[tuple[Interview, float]]
) -> dict[str, History]:
    """Adds their mistakes and missed follow-ups. Each comes with the time when it was saved."""
    merged = dict(histories)
    for record, saved_at in sorted(interviews, key=lambda pair: pair[1]):
        for part in record.parts:
            if history := merged.get(part.problem):
                made = {name for attempt in part.attempts for name in attempt.mistakes}
                missed = {
                    number: saved_at
                    for number, reply in enumerate(part.replies)
                    if reply.rating in ("partly", "missed")
                }
                merged[part.problem] = history._replace(
                    mistakes=sorted({*history.mistakes, *made}), missed={**history.missed, **missed}
                )
    return merged
