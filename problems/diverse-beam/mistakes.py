"""Known mistakes in `diverse-beam`."""

from itertools import chain

from beamjudge.authoring.steps import with_arguments, with_steps
from beamjudge.problem import MODERATE_COST, OTHER_MISTAKES, SMALL_COST, Mistake

from .._shared import callback_changes as wrong
from .._shared.callback_mistakes import IN_EVERY_VARIANT, WITH_SCORES, usual
from .._shared.callback_search import Beam
from .._shared.callbacks import log_prob
from .search import DiverseSearch as Search


def refunded(search: Search, beam: Beam) -> Beam:
    return search.charged(search.right.advance(beam), -search.diversity)


def charged_after_cut(search: Search, beam: Beam) -> Beam:
    return search.charged(search.select(search.candidates(beam)), search.diversity)


def one_for_each_token(hypotheses: Beam) -> Beam:
    return list({path[-1]: (score, path) for score, path in hypotheses}.values())


def kept_in(search: Search, turns: slice) -> Beam:
    return [hypothesis for turn in search.history[turns] for hypothesis in turn.kept]


def step_before(search: Search) -> Beam:
    end = len(search.history) - search.groups
    return kept_in(search, slice(end - search.group, end)) if end >= 0 else []


def every_other_group(search: Search) -> Beam:
    others = search.beams[: search.group] + search.beams[search.group + 1 :]
    return [(score, path) for beam in others for score, path in beam if path != search.prompt]


def with_endings(search: Search) -> Beam:
    turns = search.history[len(search.history) - search.group :]
    return [hypothesis for turn in turns for hypothesis in turn.kept + turn.ended]


def with_pruned(search: Search) -> Beam:
    turns = search.history[len(search.history) - search.group :]
    return [hypothesis for turn in turns for hypothesis in turn.kept + turn.pruned]


def global_cut(search: Search, ranked: Beam) -> Beam:
    entries = enumerate(finished or beam for finished, beam in zip(search.pools, search.beams))
    owners = sorted((-score, group) for group, entry in entries for score, _ in entry)
    best = owners[: search.width * search.groups]
    return ranked[: sum(group == search.group for _, group in best)]


def breaks_at_an_empty_group(search: Search) -> None:
    for group in search.turns():
        if not search.beams[group]:
            break
        search.move()


MISTAKES = [
    Mistake(
        "penalty-not-carried", "penalty", "When to subtract the penalty",
        "Your code appears to use the penalty for choosing, and then to take it out of the score. "
        "Some versions do that. Here it stays in the score, at later steps and in the result.",
        [with_steps(advance=refunded),
         with_steps(reported_score=lambda s, score, path: log_prob(s.model, s.prompt, path))],
    ),
    Mistake(
        "penalises-after-cut", "penalty", "When to subtract the penalty",
        "Your code appears to choose a group's best candidates first, and subtract the penalty "
        "afterwards. The penalty can change the choice only if you subtract it before you rank "
        "them.",
        [with_steps(advance=charged_after_cut)],
    ),
    Mistake(
        "no-penalty", "penalty", OTHER_MISTAKES,
        "Your groups appear to get no penalty for repeating a token, or to get a reward for it. "
        "Update the counts before the next group moves, and subtract the penalty from the score.",
        [with_arguments(diversity=lambda a: 0.0), with_arguments(diversity=lambda a: -a.diversity)],
        cost=2 * MODERATE_COST,
    ),
    Mistake(
        "counts-once", "penalty", "What is counted",
        "Your code appears to subtract the penalty for a token once, however many sequences chose "
        "it. Count every such sequence in every earlier group.",
        [with_steps(rivals=lambda s: one_for_each_token(s.right.rivals())),
         with_steps(rivals=lambda s: [*chain(*map(one_for_each_token, s.beams[: s.group]))])],
    ),
    Mistake(
        "counts-other-steps", "penalty", OTHER_MISTAKES,
        "Your code appears to count tokens that were chosen at other steps. Only this step's "
        "choices count, so begin each step with empty counts.",
        [with_steps(rivals=lambda s: kept_in(s, slice(None))), with_steps(rivals=step_before)],
    ),
    Mistake(
        "counts-wrong-groups", "penalty", "What is counted",
        "Your code appears to count the wrong groups' tokens. Count those of all the earlier "
        "groups, and not those of the group itself or of later groups.",
        [with_steps(rivals=lambda s: s.beams[s.group - 1] if s.group else []),
         with_steps(rivals=lambda s: s.beams[0] if s.group else []),
         with_steps(rivals=every_other_group)],
    ),
    Mistake(
        "counts-pruned", "penalty", OTHER_MISTAKES,
        "Your code appears to count the tokens of all of a group's candidates. Only the "
        "sequences that the group keeps add to the counts.",
        [with_steps(rivals=with_pruned)],
    ),
    Mistake(
        "penalises-stop-token", "finishing", OTHER_MISTAKES,
        "Your code appears to give the stop token a penalty when an earlier group has finished a "
        "sequence. Only active sequences are counted, so the stop token never gets one.",
        [with_steps(rivals=with_endings)],
    ),
    Mistake(
        "groups-at-full-width", "groups", OTHER_MISTAKES,
        "Each of your groups appears to be beam_size wide. beam_size is the total, and the groups "
        "share it equally.",
        [with_arguments(beam_size=lambda args: args.beam_size * args.num_groups)],
    ),
    Mistake(
        "width-off-by-one", "groups", OTHER_MISTAKES,
        "Each of your groups appears to hold one sequence more, or one fewer, than "
        "`beam_size // num_groups`.",
        [with_arguments(beam_size=lambda a: a.beam_size + a.num_groups),
         with_arguments(beam_size=lambda a: a.beam_size - a.num_groups),
         with_arguments(beam_size=lambda a: max(a.beam_size - a.num_groups, a.num_groups))],
    ),
    Mistake(
        "shared-finished-pool", "groups", "Each group has its own lists",
        "Your groups appear to share one list of finished sequences. The first group's sequences "
        "have no penalty, so they often replace those of the other groups. Each group needs its "
        "own list.",
        [with_steps(contenders=lambda s, beam: [*chain(*s.pools)] or beam)],
    ),
    Mistake(
        "global-cut", "finishing", OTHER_MISTAKES,
        "Your code appears to keep the best beam_size results of all the groups together, which "
        "can leave a group with nothing. Choose each group's results separately.",
        [with_steps(wanted=global_cut)],
    ),
    Mistake(
        "one-group-ends-all", "finishing", OTHER_MISTAKES,
        "When one group has no active sequence, your search appears to stop other groups too. "
        "They must go on.",
        [with_steps(over=lambda s: not all(s.beams)),
         with_steps(move_every_group=breaks_at_an_empty_group)],
    ),
    usual("finished-take-slots", "finishing"),
    Mistake(
        "returns-all-finished", "finishing", OTHER_MISTAKES,
        "Your result appears to hold everything that each group finished. Return only the best "
        "`beam_size // num_groups` for each group.",
        [with_steps(wanted=lambda s, ranked: ranked)],
        cost=SMALL_COST,
    ),
    Mistake(
        "mixes-unfinished", "finishing", OTHER_MISTAKES,
        "Your result appears to mix active sequences with finished ones. Return a group's active "
        "sequences only if it finished none.",
        [wrong.FINISHED_AND_ACTIVE, wrong.FINISHED_THEN_ACTIVE],
    ),
    Mistake(
        "no-fallback", "finishing", OTHER_MISTAKES,
        "Your code appears to return nothing for a group that finished no sequence. Return that "
        "group's active sequences, whatever the other groups did.",
        [wrong.ONLY_FINISHED,
         with_steps(contenders=lambda s, beam: s.finished if any(s.pools) else beam)],
        cost=SMALL_COST,
    ),
    usual("shortlist-per-parent", "finishing", explanation=(
        "Your code appears to try only the likeliest few tokens after each sequence. That can "
        "miss the stop token. And after the penalty, a less likely token can be the best one."
    ), also=[
        wrong.shortlisting(lambda width: width + 1, always_stop=True),
        wrong.shortlisting(lambda width: 2 * width, always_stop=True)]),
    usual("unsorted-results", variants=[
        with_steps(wanted=lambda s, ranked: ranked[: s.width][::-1]),
        with_steps(in_order=wrong.as_found)]),
    usual("greedy-search", "groups", variants=[with_arguments(beam_size=lambda a: a.num_groups)]),
    usual("stop-token-not-scored"),
    usual("keeps-the-wrong-ones", "basics"),
    *IN_EVERY_VARIANT,
    *WITH_SCORES,
]  # fmt: skip
