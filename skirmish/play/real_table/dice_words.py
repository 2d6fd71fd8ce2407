"""What to roll with real dice, why, and which one number to enter."""

from typing import NamedTuple

from skirmish.battle.engine.decisions import DiceCall
from skirmish.battle.engine.position import Position
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.odds.forecast import wound_odds_of_one_roll
from skirmish.battle.records.narration import roll_words
from skirmish.battle.rules import pools
from skirmish.battle.rules.fates import fate_modifiers
from skirmish.dice.pools import signed
from skirmish.play.real_table.move_words import called
from skirmish.wording import counted

_DEFENCES = {"hit": "to defend", "damage": "against damage", "spot": "to stay hidden", "surprise": "stealth"}
_WHY = {
    "courage": "If it fails it breaks, or flees if it is broken.",
    "rally": "If it fails it runs.",
    "stay-up": "It has no Vit left, and is down if it fails.",
    "surprise": "The more goals, the readier the side is.",
    "initiative": "The winner says who goes first.",
}
_D20 = 20


class DiceWords(NamedTuple):
    title: str
    roll: str
    why: str
    ask: str


def dice_words(position: Position, call: DiceCall) -> DiceWords:
    unit = position.units[call.unit]
    if call.purpose == "volley":
        return _volley(position, call)
    if call.purpose == "pursuit":
        lost = "caught" if unit.is_character else "cut off"
        why = f"The enemy gives chase. Each die that shows {_up_to(call.needs)} is a figure {lost}."
        return DiceWords(f"{unit.name}: pursuit", _roll(call.pool.dice), why, f"How many are {lost}?")
    if call.purpose in ("life", "freedom"):
        return _fate(position, call)
    name, dice = roll_words(call.purpose).name.lower(), position.rules.dice
    title = f"{unit.name}: {_DEFENCES.get(call.purpose, f'against {name}') if call.defends else name}"
    whom = f"Against {called(position.units[call.other])}." if call.other else ""
    needs = "It needs more goals than they roll." if call.other and not call.defends else ""
    needs = f"It needs {counted(call.needs, 'goal')}." if call.needs else needs
    reasons = (whom, f"{call.pool}.", needs, _WHY.get(call.purpose, ""))
    ask = f"How many goals? {dice.one_goal_from} up is one, and {dice.two_goals_from} is two."
    return DiceWords(title, _roll(call.pool.dice), " ".join(filter(None, reasons)), ask)


def _roll(dice: int) -> str:
    return f"Roll {counted(dice, 'die', 'dice')}"


def _up_to(face: int | None) -> str:
    return f"1 to {face}" if face and face > 1 else "1"


def _fate(position: Position, call: DiceCall) -> DiceWords:
    unit = position.units[call.unit]
    number = [figure for figure, _ in unit.fallen].index(call.figure) + 1
    who = unit.roster.name_of(call.figure) or f"{unit.name}, {number} of {len(unit.fallen)} fallen"
    why = f"Alive, but left on the field. Captured on {_up_to(call.needs)}."
    if call.purpose == "life":
        counting = "".join(
            f", counting {w} {signed(n)}" for w, n in fate_modifiers(position, unit, call.figure)
        )
        dead = f"Dead on {_up_to(call.needs)}" if call.needs and call.needs > 0 else "It cannot be death"
        why = f"The roll for the fallen. {dead}{counting}, and otherwise wounded."
    return DiceWords(who, _roll(1), why, "What does it show?")


def _volley(position: Position, call: DiceCall) -> DiceWords:
    assert call.strike is not None
    facts, rules = facts_of_strike(position, call.strike), position.rules
    (hit, defence), (damage, toughness) = pools.hit_pools(facts), pools.damage_pools(facts)
    rolls, chances = pools.rolls_to_hit(facts), wound_odds_of_one_roll(facts, call.most).tolist()
    faces = {_D20 + 1 - round(_D20 * sum(chances[wounds:])): wounds for wounds in range(1, len(chances))}
    steps = [(face, wounds) for face, wounds in faces.items() if face <= _D20] or [(_D20, 1)]
    reading = ", ".join(f"{face}+ is {counted(wounds, 'wound')}" for face, wounds in steps)
    each = pools.wound_limit_a_roll(facts, call.most)
    why = (
        f"With no d20, roll d6 for each of the {rolls}:\n"
        f"To hit: {hit.dice} ({hit}) against {defence.dice} ({defence}).\n"
        f"Damage: {damage.ready(rules.dice).dice} against {toughness.dice}, "
        f"and a die more for every {rules.attack.margin_per_die} goals that the hit won by.\n"
        + ("More goals is a wound." if each == 1 else f"Each goal over is a wound, to {each} at most.")
    )
    title = f"{position.units[call.unit].name} at {position.units[call.strike.target].name}"
    return DiceWords(
        title, f"Roll {rolls} d20: {reading}", why, f"How many wounds? At most {call.most} count."
    )
