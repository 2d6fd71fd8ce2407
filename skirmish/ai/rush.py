"""The `rush` player, a baseline: attacks the nearest enemy if it can, else closes by the cheapest route."""

from skirmish.ai.veteran import player as veteran
from skirmish.ai.weapons import best_armed
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.reload import Reload
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.spot import Spot
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.views import View
from skirmish.dice.streams import Stream


def choose(view: View, stream: Stream) -> Action:
    if view.asked.kind != "act":
        return veteran.choose(view, stream)
    unit = view.acting
    enemy = min((e for e in view.enemies(unit) if not e.captive), key=lambda enemy: gap(unit, enemy))
    if allowed(view, StandUp()):
        return StandUp()
    for kind in (Fight, Shoot, Charge):
        if attack := best_armed(view, kind, enemy):
            return attack
    for action in (Reload(), Spot(enemy.id)):
        if allowed(view, action):
            return action
    if not (view.turn.moved_ap or view.turn.attacked):
        paths = proposals.closing_with(view, unit, enemy, view.turn.ap - Fight.cost(view.rules))
        move = Move(paths) if paths else Move.towards(view, enemy)
        if move and allowed(view, move):
            return move
    return EndActivation()
