"""What the players measure on a real table, in place of the program's range, sight and cover."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from skirmish.battle.engine.action import Action, AtTheTable, ChangeWords
from skirmish.battle.engine.position import Position, Ruling
from skirmish.battle.engine.state import Plan, State
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.views import View
from skirmish.battle.rules.aiming import ruled_shot
from skirmish.battle.rules.attacks import Declare
from skirmish.battle.rules.checks import enemy_named, require
from skirmish.table.table import Cover


def _declared(position: Position) -> Strike:
    assert position.asked.strike is not None
    return position.asked.strike


class AsMeasured(Action):
    """The shot stands as the program has measured it."""

    tag, title, answers = "as-measured", "As measured", ("ruling",)
    is_for_real_tables = True

    def plan(self, position: Position) -> Plan:
        return Plan(lambda state: state.then(Declare(_declared(position), measured=True)))


@dataclass(frozen=True)
class Overrule(AtTheTable):
    """Settles a shot that has been declared, or else the acting unit's next. It grants sight for Spot too."""

    target: str
    cover: Cover
    close: bool
    figures: int  # that can shoot
    tag, title, answers = "overrule", "Overrule", ("act", "ruling")
    changes: ClassVar = {"overruled": ChangeWords("For {name}, the real table overruled the program.")}

    def plan_at_the_table(self, position: Position) -> Plan:
        declared = position.asked.strike
        unit = position.units[declared.attacker] if declared else position.acting
        require(1 <= self.figures <= unit.size, f"From 1 to {unit.size} of its figures can shoot.")
        ruling = Ruling(self.target, Cover(self.cover), self.close, self.figures)
        if declared is None:
            enemy_named(position, self.target)
            strike = None
        else:
            require(self.target == declared.target, "The shot is at another unit.")
            kept = {name: getattr(declared, name) for name in ("special", "from_hiding", "running")}
            strike = replace(ruled_shot(position, unit, declared.weapon, ruling), **kept)

        def carry_out(state: State) -> None:
            state.change(unit.id, "overruled")
            if strike:
                state.then(Declare(strike, measured=True))
            else:
                state.note(ruling=ruling)

        return Plan(carry_out)


class NoShot(AtTheTable):
    """The declared shot is out of sight or range. The shooter has its AP or its held shot back."""

    tag, title, answers = "no-shot", "No shot", ("ruling",)
    changes: ClassVar = {"no-shot": ChangeWords("On the real table, {name} had no such shot.", "No shot")}

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        yield cls()

    def plan_at_the_table(self, position: Position) -> Plan:
        strike, rules = _declared(position), position.rules
        ap = getattr(rules.special, f"{strike.special}_ap") if strike.special else rules.shooting.ap

        def carry_out(state: State) -> None:
            if strike.running:
                state.change(strike.attacker, "no-shot", holding=strike.weapon.name)
                return
            turn = state.turn
            state.note(ap=turn.ap + ap, attacks=turn.attacks - 1, attacked=False, rooted=False)
            state.note(ruled_out=(*turn.ruled_out, strike.target))
            state.change(strike.attacker, "no-shot")

        return Plan(carry_out)
