"""The `master` player."""

from skirmish.ai.master import rollouts
from skirmish.ai.master.candidates import plans_to_try, units_to_try
from skirmish.ai.master.rollouts import CandidateScore, Effort, Rollouts
from skirmish.ai.veteran import player as veteran
from skirmish.ai.veteran.instincts import instinct
from skirmish.ai.veteran.natures import nature_of
from skirmish.ai.veteran.next_action import is_out_of_ap
from skirmish.ai.veteran.situation import Choice, Situation
from skirmish.ai.veteran.weights import weights_for
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.views import View
from skirmish.dice.streams import Stream

_VETERAN_BONUS = 0.004  # another plan must beat the veteran's by this much chance of winning
_PER_POINT = 0.0009  # and by this much more for each point that the veteran scores it lower


def choose(view: View, stream: Stream, effort: Effort | None = None) -> Action:
    trials = weighed(view, stream, effort)
    return trials[0][0].action if trials else veteran.choose(view, stream)


def weighed(
    view: View, stream: Stream, effort: Effort | None = None
) -> list[tuple[CandidateScore, Choice | None]]:
    """Candidates, best first, each with its `Choice` if it is a plan. Empty if the veteran decides."""
    kind = view.asked.kind
    # Short rollouts misjudge who should start a round, since they end before it does.
    if kind not in ("activate", "act") or nature_of(view, view.side):
        return []
    if kind == "act" and (is_out_of_ap(view) or instinct(view)):
        return []
    choices: list[Choice | None]
    if kind == "act":
        plans = plans_to_try(Situation(view, weights_for(view)))
        trials = [CandidateScore(each.choice.action, -_PER_POINT * each.worse, each.aim) for each in plans]
        choices = [each.choice for each in plans]
    else:
        own = veteran.choose(view, stream)
        trials = [CandidateScore(action) for action in dict.fromkeys([own, *units_to_try(view)])]
        choices = [None] * len(trials)
    trials[0].prior = _VETERAN_BONUS
    reasons = {id(trial): choice for trial, choice in zip(trials, choices, strict=True)}
    ranked = Rollouts(view, stream, effort or rollouts.USUAL).ranked(trials) if len(trials) > 1 else trials
    return [(trial, reasons[id(trial)]) for trial in ranked]
