"""Known mistakes in `diverse-beam`."""

from itertools import chain

from beamjudge.authoring.steps import with_arguments, with_steps
from beamjudge.problem import MODERATE_COST, SMALL_COST, Mistake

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
        "penalty-not-carried", "penalty", "The penalty stays",
        "Your code appears to use the penalty for choosing, and then to take it out of the score. "
        "Some versions do; here it stays, in later cuts and in the result.",
        [with_steps(advance=refunded),
         with_steps(reported_score=lambda s, score, path: log_prob(s.model, s.prompt, path))],
    ),
    Mistake(
        "penalises-after-cut", "penalty", "The penalty stays",
        "Your code appears to choose a group's hypotheses first and charge them afterwards. The "
        "penalty can only steer a group if it is in the scores that are ranked.",
        [with_steps(advance=charged_after_cut)],
    ),
    Mistake(
        "no-penalty", "penalty", "The penalty stays",
        "Your groups appear to pay nothing for repeating a token, or to be rewarded for it. Is the "
        "count filled in before the next group moves, and subtracted?",
        [with_arguments(diversity=lambda a: 0.0), with_arguments(diversity=lambda a: -a.diversity)],
        cost=2 * MODERATE_COST,
    ),
    Mistake(
        "counts-once", "penalty", "What is counted",
        "Your code appears to charge for a token once, however many hypotheses chose it. The "
        "penalty grows with their number, within a group and across groups.",
        [with_steps(rivals=lambda s: one_for_each_token(s.right.rivals())),
         with_steps(rivals=lambda s: [*chain(*map(one_for_each_token, s.beams[: s.group]))])],
    ),
    Mistake(
        "counts-other-steps", "penalty", "What is counted",
        "Your code appears to charge for tokens that were chosen at other steps. Only the choices "
        "made at this very step count, so the counts begin again at each.",
        [with_steps(rivals=lambda s: kept_in(s, slice(None))), with_steps(rivals=step_before)],
    ),
    Mistake(
        "counts-wrong-groups", "penalty", "What is counted",
        "Your code appears to count the wrong groups' tokens. A group pays for all the groups "
        "before it, and neither for itself nor for those after it.",
        [with_steps(rivals=lambda s: s.beams[s.group - 1] if s.group else []),
         with_steps(rivals=lambda s: s.beams[0] if s.group else []),
         with_steps(rivals=every_other_group)],
    ),
    Mistake(
        "counts-pruned", "penalty", "What is counted",
        "Your code appears to count the tokens of all of a group's candidates. Only the "
        "hypotheses that the group keeps add to the counts.",
        [with_steps(rivals=with_pruned)],
    ),
    Mistake(
        "penalises-stop-token", "finishing", "What is counted",
        "Your code appears to charge a group for ending where an earlier one ended. Finished "
        "hypotheses take no slot here, and add to no count.",
        [with_steps(rivals=with_endings)],
    ),
    Mistake(
        "groups-at-full-width", "groups", "Groups stay apart",
        "Each of your groups appears to be beam_size wide. beam_size is the total, and the groups "
        "share it equally.",
        [with_arguments(beam_size=lambda args: args.beam_size * args.num_groups)],
    ),
    Mistake(
        "shared-finished-pool", "groups", "Groups stay apart",
        "Your groups appear to share their finished hypotheses. The first group's, which paid no "
        "penalty, then crowd out the very ones that made the result diverse.",
        [with_steps(contenders=lambda s, beam: [*chain(*s.pools)] or beam)],
    ),
    Mistake(
        "global-cut", "finishing", "Groups stay apart",
        "Your code appears to keep the best beam_size over all groups, which can leave a group "
        "with nothing. Each group is cut alone, to its own width.",
        [with_steps(wanted=global_cut)],
    ),
    Mistake(
        "one-group-ends-all", "finishing", "Groups stay apart",
        "When one group has nothing active, your search appears to stop others too. They go on.",
        [with_steps(over=lambda s: not all(s.beams)),
         with_steps(move_every_group=breaks_at_an_empty_group)],
    ),
    usual("finished-take-slots", "finishing", "Finished sequences"),
    Mistake(
        "returns-all-finished", "finishing", "Finished sequences",
        "Your entries appear to hold everything that a group finished. Each is cut to the group's "
        "width.",
        [with_steps(wanted=lambda s, ranked: ranked)],
        cost=SMALL_COST,
    ),
    Mistake(
        "mixes-unfinished", "finishing", "Finished sequences",
        "Your entries appear to mix active hypotheses with finished ones. A group's active ones "
        "are returned only if it finished none.",
        [wrong.FINISHED_AND_ACTIVE, wrong.FINISHED_THEN_ACTIVE],
    ),
    Mistake(
        "no-fallback", "finishing", "Finished sequences",
        "Your code appears to have no entry for a group that finished nothing. Its active "
        "hypotheses stand in, whatever the other groups did.",
        [wrong.ONLY_FINISHED,
         with_steps(contenders=lambda s, beam: s.finished if any(s.pools) else beam)],
        cost=SMALL_COST,
    ),
    usual("shortlist-per-parent", "finishing", explanation=(
        "Your code appears to look only at each parent's likeliest few tokens. That can lose an "
        "ending, and the penalty can lift a less likely token above all of those."), also=[
        wrong.shortlisting(lambda width: width + 1, always_stop=True),
        wrong.shortlisting(lambda width: 2 * width, always_stop=True)]),
    usual("unsorted-results", variants=[
        with_steps(wanted=lambda s, ranked: ranked[: s.width][::-1]),
        with_steps(in_order=wrong.as_found)]),
    usual("stop-token-not-scored"),
    usual("keeps-the-wrong-ones", "basics"),
    *IN_EVERY_VARIANT,
    *WITH_SCORES,
]  # fmt: skip
