"""The `random` player: any legal action, by chance. A baseline that also finds bugs."""

import math

from skirmish.battle.actions import all_kinds
from skirmish.battle.actions.deploy import Deploy, Ready
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.order_of_march import OrderOfMarch
from skirmish.battle.actions.roll_again import RollAgain
from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action, Aimed
from skirmish.battle.engine.judge import allowed, legal_actions
from skirmish.battle.engine.views import View
from skirmish.battle.rules.deployment import area_spots, places_anywhere, to_deploy
from skirmish.battle.rules.movement import ap_for_moving, exits
from skirmish.dice.streams import Stream
from skirmish.table.paths import polar

_TRIES = 12


def choose(view: View, stream: Stream) -> Action:
    decision = view.asked
    if decision.kind == "deploy":
        return _deploy(view, stream)
    if decision.kind == "luck":
        return RollAgain(stream.uniform() < 0.2)
    if decision.kind != "act":
        return stream.choice([action for action in legal_actions(view) if not isinstance(action, Surrender)])
    for _ in range(_TRIES):
        action = _any_act(view, stream)
        if action and allowed(view, action):
            return action
    return EndActivation()


def _deploy(view: View, stream: Stream) -> Action:
    spots = area_spots(view.terms.sides[view.side].areas, 2.0).tolist()
    for unit in to_deploy(view, view.side):
        if unit.status == "waiting" and (places := places_anywhere(view, unit, tuple(stream.choice(spots)))):
            return Deploy(unit.id, places)
    changes = list(legal_actions(view, [OrderOfMarch]))
    return stream.choice(changes) if changes and stream.uniform() < 0.7 else Ready()


def _any_act(view: View, stream: Stream) -> Action | None:
    unit, roll = view.acting, stream.uniform()
    target = stream.choice(view.enemies(unit))
    if roll < 0.15:
        angle, inches = stream.uniform(0, math.tau), stream.uniform(1, 10)
        aim = polar(inches, angle, unit.places[0])
        paths = proposals.towards_place(view, unit, aim, ap_for_moving(view))
        return Move(paths) if paths else None
    if roll < 0.2:
        return Move.towards(view, target)
    if roll < 0.205:
        return Leave.by(view, stream.choice(list(exits(view, unit))))
    kinds = [kind for kind in all_kinds() if kind.key and not issubclass(kind, Move)]
    kind = stream.choice([kind for kind in kinds if kind.topic != "abilities" or kind.has_button(view)])
    legal = legal_actions(view, [kind])
    apt = [a for a in legal if not isinstance(a, Aimed) or a.at_friends or a.target == target.id]
    return stream.choice(apt) if len(apt) > 1 else next(iter(apt), None)
