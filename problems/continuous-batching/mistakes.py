"""Known mistakes in `continuous-batching`: each is a change to a step of `Server`."""

from beamjudge.problem import (
    LARGE_COST,
    OTHER_MISTAKES,
    SMALL_COST,
    Attempt,
    Mistake,
    Stock,
    with_arguments,
    with_result,
    with_steps,
)

from .server import Batch, Server

REFILL, REMOVING = "Fill every free slot", "Two requests finish together"
OWNERS = "A slot is not a request"


def frees_only_the_first(server: Server) -> list[int]:
    first = next(filter(server.is_finished, server.running), None)
    return [request for request in server.running if request != first]


def removes_while_looping(server: Server) -> list[int]:
    running = list(server.running)
    for request in running:
        if server.is_finished(request):
            running.remove(request)
    return running


def skips_the_next_token(server: Server) -> list[int]:
    """The same loop, where it also hands out the tokens: the skipped request gets none."""
    kept = []
    is_skipped = False
    for request in server.running:
        if is_skipped:
            server.new_tokens[request].pop()
        is_skipped = not is_skipped and server.is_finished(request)
        if not is_skipped:
            kept.append(request)
    return kept


def removes_while_zipping(server: Server) -> list[int]:
    """The same loop over `zip(running, tokens)`: later requests also get another one's token."""
    running = list(server.running)
    tokens = [server.new_tokens[request].pop() for request in running]
    for request, token in zip(running, tokens):
        server.new_tokens[request].append(token)
        if server.is_finished(request):
            running.remove(request)
    return running


def uses_limit_of_place(server: Server, request: int) -> bool:
    return len(server.new_tokens[request]) >= server.limits[server.running.index(request)]


def uses_limit_of_slot(server: Server, request: int) -> bool:
    """For a table of slots, in which a new request takes the first that is free."""
    slot_of: dict[int, int] = {}
    for call in server.history:
        slot_of = {each: slot for each, slot in slot_of.items() if each in call}
        free = (slot for slot in range(server.slots) if slot not in slot_of.values())
        slot_of |= dict(zip([each for each in call if each not in slot_of], free))
    return len(server.new_tokens[request]) >= server.limits[slot_of[request]]


def keeps_finished_rows(server: Server, batch: Batch) -> list[int]:
    finished = [each for each in server.requests if server.finished_at[each]]
    spare = [each for each in finished if each not in server.running][: server.slots - len(batch)]
    return server.step_fn(batch + list(map(server.sequence, spare)))[: len(batch)]


def ends_with_an_empty_call(server: Server) -> bool:
    if not server.right.has_work():
        server.step_fn([])
    return bool(server.right.has_work())


def has_empty_call(attempt: Attempt) -> bool:
    return [[]] in attempt.calls and attempt.got == attempt.expected


def by_finishing_time(server: Server) -> list[int]:
    return sorted(server.requests, key=server.finished_at.__getitem__)


TAKES_A_SLOT = with_steps(needs_slot=lambda s, request: True)

MISTAKES = [
    Mistake(
        "waits-for-whole-batch", "refill", REFILL,
        "Your code appears to start new requests only when the whole batch has finished. A slot "
        "must get a new request as soon as its own request finishes.",
        [with_steps(free_slots=lambda s: 0 if s.running else s.slots)], cost=LARGE_COST,
    ),
    Mistake(
        "one-at-a-time", "together", OTHER_MISTAKES,
        "Your code appears to call the model for one request at a time. One call must hold all "
        "the running requests.",
        [
            with_arguments(slots=lambda args: 1),
            with_steps(ask=lambda s, batch: [s.step_fn([each])[0] for each in batch]),
        ],
        cost=LARGE_COST,
    ),
    Mistake(
        "fills-one-slot", "refill", REFILL,
        "Your code appears to start at most one request before each call. Several slots can be "
        "free at once, and all of them must be filled.",
        [
            with_steps(free_slots=lambda s: min(s.right.free_slots(), 1)),
            with_steps(free_slots=lambda s: min(s.right.free_slots(), 1 if s.history else s.slots)),
        ],
    ),
    Stock(
        "wrong-number-of-slots", "refill", OTHER_MISTAKES, off_by_one="slots",
        explanation="Your code appears to use one slot too many, or one too few. While requests "
        "are waiting, a call holds exactly `slots` sequences.",
    ),
    Mistake(
        "no-request-waits", "refill", OTHER_MISTAKES,
        "Your call numbers are as if no request ever waited. Either your code runs more requests "
        "at once than there are slots, or it counts only the calls that a request was in. All "
        "requests share one count of calls.",
        [
            with_arguments(slots=lambda args: len(args.prompts)),
            with_steps(call_number=lambda s, request: len(s.new_tokens[request])),
        ],
    ),
    Mistake(
        "ends-too-early", "refill", OTHER_MISTAKES,
        "Your loop appears to end while some requests are unfinished. It must go on while any "
        "request is waiting, and also while any is running.",
        [
            with_steps(has_work=lambda s: bool(s.waiting)),
            with_steps(has_work=lambda s: bool(s.running if s.history else s.waiting)),
        ],
    ),
    Mistake(
        "misses-a-finished-request", "together", REMOVING,
        "Your code appears to miss a request when another one finishes in the same call. If you "
        "remove an item from a list while you loop over it, the loop skips the next item.",
        [
            with_steps(still_running=removes_while_looping),
            with_steps(still_running=skips_the_next_token),
            with_steps(still_running=removes_while_zipping),
            with_steps(still_running=frees_only_the_first),
        ],
    ),
    Mistake(
        "keeps-finished-in-batch", "together", OTHER_MISTAKES,
        "Your code appears to pass finished requests to the model. Their slots are empty, and an "
        "empty slot has no entry in the batch.",
        [with_steps(ask=keeps_finished_rows)], cost=SMALL_COST,
    ),
    Mistake(
        "limit-of-another-request", "refill", OWNERS,
        "Your code appears to use another request's limit. Each request has its own, and its "
        "place in the batch is not its index in `limits`.",
        [
            with_steps(is_at_limit=uses_limit_of_place),
            with_steps(is_at_limit=uses_limit_of_slot),
            with_arguments(limits=lambda args: [n and max(args.limits) for n in args.limits]),
        ],
    ),
    Mistake(
        "limit-counts-calls", "refill", OTHER_MISTAKES,
        "Your code appears to compare a limit with the number of calls so far. A request that "
        "starts late has fewer new tokens than that.",
        [with_steps(is_at_limit=lambda s, request: len(s.history) >= s.limits[request])],
    ),
    Mistake(
        "results-in-finishing-order", "together", OWNERS,
        "Your results appear to be in the order in which the requests finished. They must be in "
        "the order of `prompts`, or one user gets another's answer.",
        [with_steps(order=by_finishing_time)],
    ),
    Mistake(
        "wrong-queue-order", "refill", OTHER_MISTAKES,
        "Your code appears to start the requests in another order. The waiting request with the "
        "lowest index goes first. Python's `pop()` takes the last item of a list.",
        [
            with_steps(queue=lambda s, requests: requests[::-1]),
            with_steps(queue=lambda s, requests: sorted(requests, key=s.limits.__getitem__)),
            with_steps(queue=lambda s, requests: sorted(requests, key=lambda r: -s.limits[r])),
        ],
    ),
    Mistake(
        "limit-counts-prompt", "alone", OTHER_MISTAKES,
        "Your code appears to count the prompt towards the limit. Only new tokens count.",
        [with_steps(is_at_limit=lambda s, request: len(s.sequence(request)) >= s.limits[request])],
    ),
    Mistake(
        "limit-off-by-one", "alone", OTHER_MISTAKES,
        "Your code appears to allow one token too many, or one too few. A request finishes in "
        "the call that gives it `limits[i]` new tokens.",
        [
            with_steps(is_at_limit=lambda s, r: len(s.new_tokens[r]) > s.limits[r]),
            with_steps(is_at_limit=lambda s, r: len(s.new_tokens[r]) >= s.limits[r] - 1),
        ],
    ),
    Mistake(
        "ignores-stop-token", "alone", OTHER_MISTAKES,
        "Your code appears to go on after a request has generated the stop token.",
        [with_steps(has_stopped=lambda s, request: False)],
    ),
    Mistake(
        "stop-token-in-prompt", "edges", OTHER_MISTAKES,
        "Your code appears to finish a request because its prompt has the stop token. Only a "
        "new token can finish a request.",
        [
            with_steps(has_stopped=lambda s, request: s.stop_id in s.sequence(request)),
            with_steps(needs_slot=lambda s, r: s.limits[r] > 0 and s.prompts[r][-1] != s.stop_id),
        ],
        cost=SMALL_COST,
    ),
    Mistake(
        "runs-limit-of-zero", "edges", OTHER_MISTAKES,
        "Your code appears to give a slot to a request whose limit is 0. It needs no token, so "
        "it must be in no call.",
        [
            TAKES_A_SLOT,
            TAKES_A_SLOT & with_steps(returned_tokens=lambda s, r: s.new_tokens[r][: s.limits[r]]),
        ],
        lambda attempt: any(
            new and not limit for (new, _), limit in zip(attempt.got or (), attempt.args.limits)
        ),
        cost=SMALL_COST,
    ),
    Mistake(
        "passes-part-of-sequence", "alone", OTHER_MISTAKES,
        "Your code appears to pass only part of a sequence to the model. It needs the prompt and "
        "all the new tokens, in every call.",
        [
            with_steps(sequence=lambda s, request: s.right.sequence(request)[-1:]),
            with_steps(sequence=lambda s, request: s.prompts[request]),
            with_steps(sequence=lambda s, request: s.new_tokens[request][:] or s.prompts[request]),
        ],
    ),
    Mistake(
        "calls-with-empty-batch", "edges", OTHER_MISTAKES,
        "Your code appears to call the model when no request is running. That call is wasted.",
        [with_steps(has_work=ends_with_an_empty_call)], has_empty_call, cost=SMALL_COST,
    ),
    Mistake(
        "drops-stop-token", "alone", OTHER_MISTAKES,
        "Your code appears to leave the stop token out of the result. Here it is kept.",
        [with_result(lambda result, args: [
            ([token for token in new if token != args.stop_id], call) for new, call in result
        ])],
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-prompt", "alone", OTHER_MISTAKES,
        "Your result appears to include the prompt. Return only the new tokens.",
        [with_steps(returned_tokens=lambda s, r: s.prompts[r] + s.new_tokens[r])], cost=SMALL_COST,
    ),
    Mistake(
        "wrong-call-number", "alone", OTHER_MISTAKES,
        "Your code appears to number the calls wrongly. The first call is number 1, and a "
        "request finishes in the call that gives its last token.",
        [
            with_steps(call_number=lambda s, request: len(s.history) - 1),
            with_steps(call_number=lambda s, request: len(s.history) + 1),
        ],
        cost=SMALL_COST,
    ),
    Stock("mutates-input", "alone", OTHER_MISTAKES),
]  # fmt: skip
