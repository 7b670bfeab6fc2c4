"""Which items are due, and when each comes back. The FSRS library sets the gaps."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler, State

from ...pack import Pack
from .record import History, Item, Memory, Review

MINUTES_A_DAY = 10
_DAY = 24 * 60 * 60
# A problem is first written again this many days after it was solved.
_DAYS_AFTER_TROUBLE, _DAYS_AFTER_NO_TROUBLE = 2, 7
# Without learning steps, nothing comes back on the same day.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=180, enable_fuzzing=False
)


def minutes_for(item: Item, pack: Pack) -> int:
    """A guess. Writing a solution for the second time takes about half as long."""
    if item.kind == "rewrite":
        return max(pack[item.problem].about.minutes // 2, 1)
    return 2 if item.kind == "question" else 4


def due_times(review: Review, histories: Mapping[str, History], pack: Pack) -> dict[Item, float]:
    """Every item that the learner has, with the time when it is due. The earliest is first."""
    memories = {memory.item: memory for memory in review.memories}
    times = {}
    for item, first_due in _items(histories, pack):
        memory = memories.get(item)
        missed_again = memory and item.kind == "question" and first_due > memory.reviewed
        times[item] = memory.due if memory and not missed_again else first_due
    return dict(sorted(times.items(), key=lambda pair: pair[1]))


def _items(histories: Mapping[str, History], pack: Pack) -> Iterator[tuple[Item, float]]:
    for entry in pack.in_order():
        history = histories.get(entry.id, History())
        for number, missed_at in sorted(history.missed.items()):
            if number < len(entry.about.questions):
                yield Item("question", entry.id, number), missed_at
        if history.solved_at is not None:
            yield Item("hunt", entry.id), history.solved_at
            had_trouble = history.mistakes or history.hints
            days = _DAYS_AFTER_TROUBLE if had_trouble else _DAYS_AFTER_NO_TROUBLE
            yield Item("rewrite", entry.id), history.solved_at + days * _DAY


def reviewed(item: Item, memory: Memory | None, rating: Rating, now: float) -> Memory:
    card = Card(card_id=0)
    if memory and memory.stability and memory.difficulty:
        card.state, card.step = State.Review, None
        card.stability, card.difficulty = memory.stability, memory.difficulty
        card.last_review = datetime.fromtimestamp(min(memory.reviewed, now), UTC)
    card, _ = _SCHEDULER.review_card(card, rating, datetime.fromtimestamp(now, UTC))
    return Memory(item, card.stability or 0, card.difficulty or 0, now, card.due.timestamp())
