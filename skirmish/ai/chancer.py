"""The `random` player: any legal action, by chance. A baseline that also shakes out faults."""

import math

from skirmish.battle import actions as a
from skirmish.battle import proposals
from skirmish.battle.judge import allowed
from skirmish.battle.rules.deployment import area_spots, places_anywhere, to_deploy
from skirmish.battle.rules.movement import ap_for_moving, exits
from skirmish.battle.views import View
from skirmish.dice.streams import Stream

_TRIES = 12


def choose(view: View, chance: Stream) -> a.Action:
    decision = view.decision
    assert decision is not None
    match decision.kind:
        case "deploy":
            return _deploy(view, chance)
        case "first":
            return a.ChooseFirst(chance.choice((0, 1)))
        case "activate":
            return a.Activate(chance.choice(decision.units))
        case "bodyguard":
            return a.Guard(chance.choice((None, *decision.units)))
        case "dive":
            return a.Dive(chance.choice((True, False)))
        case "luck":
            return a.RollAgain(chance.uniform() < 0.2)
        case "held-shot":
            return a.HeldShot(chance.choice((True, False)))
    for _ in range(_TRIES):
        action = _any_act(view, chance)
        if action and allowed(view, action):
            return action
    return a.EndActivation()


def _deploy(view: View, chance: Stream) -> a.Action:
    spots = area_spots(view.terms.sides[view.side].areas, 2.0).tolist()
    for unit in to_deploy(view, view.side):
        if unit.status == "waiting" and (places := places_anywhere(view, unit, tuple(chance.choice(spots)))):
            return a.Deploy(unit.id, places)
    return a.Ready()


def _any_act(view: View, chance: Stream) -> a.Action | None:
    unit, roll = view.acting, chance.uniform()
    target = chance.choice(view.enemies(unit))
    if roll < 0.15:
        angle, inches, (x, y) = chance.uniform(0, math.tau), chance.uniform(1, 10), unit.places[0]
        aim = (x + inches * math.cos(angle), y + inches * math.sin(angle))
        paths = proposals.towards_place(view, unit, aim, ap_for_moving(view))
        return a.Move(paths) if paths else None
    if roll < 0.2:
        paths = proposals.into_contact(view, unit, target)
        paths = paths and proposals.cut_short(view, unit, paths, ap_for_moving(view))
        return a.Move(paths) if paths else None
    if roll < 0.205:
        paths = proposals.off_the_table(view, unit, chance.choice(list(exits(view, unit))))
        return a.Move(paths, leave=True) if paths else None
    acts = (
        *(a.Shoot(target.id, special=special) for special in (None, "precision", "concentrated")),
        *(a.Fight(target.id, special=special) for special in (None, "measured")),
        *(a.Charge(target.id), a.Soliloquy(target.id), a.Spot(target.id)),
        *(a.StandUp(), a.Land(), a.Seize(), a.BreakAway(), a.Hide(), a.Hold(), a.ShowItself()),
    )
    return chance.choice(acts)
