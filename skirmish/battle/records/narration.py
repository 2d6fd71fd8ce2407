"""The log in plain words. It is told from a scene, and so knows only what that side knows."""

from dataclasses import replace
from typing import NamedTuple

from skirmish.army.abilities.crew import Crew
from skirmish.battle.actions import all_kinds
from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import BY_TAG, ChangeWords, RollWords, Style
from skirmish.battle.engine.goal import GOALS
from skirmish.battle.engine.position import within
from skirmish.battle.engine.strikes import SPECIAL_NAMES, Strike
from skirmish.battle.engine.terms import Readiness, Terms
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.scene import Scene
from skirmish.battle.rules.movement import outnumbers
from skirmish.dice.pools import signed
from skirmish.table.paths import length
from skirmish.wording import capitalised, counted, format_number


class Line(NamedTuple):
    text: str
    style: Style = "plain"
    side: int | None = None


_ROLLS: dict[e.Purpose, RollWords] = {
    "deployment": RollWords("Deployment"),
    "initiative": RollWords("Initiative"),
    "roll-off": RollWords("Roll-off"),
    "hit": RollWords("To hit", "a hit", "a miss", "to hit"),
    "damage": RollWords("Damage", "wounded", "no harm"),
    "volley": RollWords("Real dice", "wounded", "no harm"),
    "stay-up": RollWords("Staying up", "fights on", "failed"),
    "courage": RollWords("Courage", "passed", "failed"),
    "surprise": RollWords("Surprise"),
}
_CHANGES: dict[e.Change, ChangeWords] = {
    "broke": ChangeWords("{name} broke!", "Broken!", "bad", "grave"),
    "grounded": ChangeWords("{name} {was} pinned down.", "Pinned!", "bad", "grave"),
    "cowered": ChangeWords("{name} found no way out, and cowered.", "Cowering", "bad", "grave"),
    "fled": ChangeWords("{name} fled.", "Fled!", "bad", "grave"),
    "captured": ChangeWords("{name} {was} captured.", "Captured", "bad", "grave"),
    "freed": ChangeWords("{name} {was} set free.", "Free!", "good", "grave"),
    "dropped": ChangeWords("{name} dropped the load.", "Dropped", style="grave"),
    "retaken": ChangeWords("{name} {was} taken again.", "Retaken", "bad", "grave"),
    "slipped-away": ChangeWords("{name} slipped away from their captors.", "Free!", "good", "grave"),
    "abandoned": ChangeWords("{name} {was} left behind, and taken.", "Left behind", "bad", "grave"),
    "arrived": ChangeWords("{name} came onto the field.", "More come on", "good", "grave"),
    "burned": ChangeWords("{name} {was} caught in the blazing building.", "Fire!", "bad", "grave"),
    "down": ChangeWords("{name} went down.", style="grave"),
}
_PACES: dict[e.Pace, str] = {
    "move": "moved",
    "charge": "charged",
    "flight": "ran",
    "back": "fell back",
    "nudge": "was put right by",
}
_GIVEAWAYS: dict[e.Giveaway, str] = {
    "spotted": "{was} spotted",
    "attacked": "came out of hiding",
    "loosed": "loosed arrows from hiding",
    "seen": "{was} seen in the open",
    "near": "{was} found at close quarters",
    "chose": "came into view",
    "guarded": "came out of hiding",
    "forewarned": "{was} seen in time",
    "smoked-out": "{was} smoked out",
}
READINESS: dict[Readiness, str] = {
    "caught": "caught unawares: the enemy goes first, and every unit is short of AP in the first round",
    "startled": "startled: the enemy goes first",
    "ready": "ready: the initiative is rolled as usual",
    "forewarned": "forewarned: it goes first, and the hidden enemy nearest to it is revealed",
}
_ENDINGS: dict[e.Ending, tuple[str, str]] = {
    "goal": ("{winner} {deed}.", ""),
    "round-limit": ("{winner} had the better score when time ran out.", "Time ran out with nothing decided."),
    "losses": (
        "{loser} had too many down or running, and gave way.",
        "Both sides had too many down or running to fight on.",
    ),
    "nobody-left": ("{loser} had nobody left.", "Neither side had anybody left."),
    "withdrawal": ("{loser} gave up the field.", "Both sides left the field."),
    "goal-lost": ("{loser} lost the one whom it had to bring out.", ""),
    "held-out": ("{winner} still held the field when time was up.", ""),
    "surrender": ("{loser} surrendered.", ""),
}


def roll_words(purpose: e.Purpose) -> RollWords:
    return _ROLLS.get(purpose) or next(kind.rolls[purpose] for kind in all_kinds() if purpose in kind.rolls)


def change_words(change: e.Change) -> ChangeWords | None:
    own = (kind.changes[change] for kind in BY_TAG.values() if change in kind.changes)
    return _CHANGES.get(change) or next(own, None)


def verdict(terms: Terms, winner: int | None, ending: e.Ending) -> tuple[str, str]:
    """A headline and the reason for it."""
    won, drawn = _ENDINGS[ending]
    if winner is None:
        return "A draw", drawn
    names = {"winner": terms.sides[winner].name, "loser": terms.sides[1 - winner].name}
    names["deed"] = GOALS[terms.sides[winner].goal.kind].deed
    return f"Victory for {names['winner']}", won.format(**names)


def named_apart(terms: Terms, units: dict[str, Unit]) -> dict[str, Unit]:
    """The units, with its side's name put before any name that both sides use."""
    first, second = ({u.name for u in units.values() if u.side == side and not u.blind} for side in (0, 1))
    shared = first & second
    whose = [side.name + ("'" if side.name.endswith("s") else "'s") for side in terms.sides]
    return units | {
        id: unit.but(roster=replace(unit.roster, name=f"{whose[unit.side]} {unit.name}"))
        for id, unit in units.items()
        if unit.name in shared
    }


def tell(scene: Scene, entry: e.Entry) -> list[Line]:
    """The lines for an entry that is about to be applied to the scene."""
    event, sides = entry.event, scene.terms.sides
    units = named_apart(scene.terms, scene.units | {unit.id: unit for unit in entry.changed})
    match event:
        case e.RoundBegan():
            return [Line(f"Round {event.round}", "heading")]
        case e.Deployed():
            return [Line(f"{sides[event.side].name} deployed.", side=event.side)]
        case e.WonInitiative():
            return [Line(f"{sides[event.side].name} won the initiative.", side=event.side)]
        case e.GoesFirst():
            return [Line(f"{sides[event.side].name} went first.", side=event.side)]
        case e.OrderSet():
            return [Line(f"Order of play: {', '.join(units[name].name for name in event.units)}.")]
        case e.Changed() if told := change_words(event.change):
            unit = units[event.unit]
            facts = {"lost": unit.ap_lost, "load": unit.carrying, "orders": orders_words(unit)}
            facts["condition"] = condition_of(unit)
            actor = units[scene.active].name if scene.active in units else "an enemy"
            words = told.line.format(name=unit.name, was=_was(unit), actor=actor, **facts)
            return [Line(words, told.style, unit.side)]
        case e.Moved() if event.pace in _PACES:
            unit, verb = units[event.unit], _PACES[event.pace]
            inches, why = (
                max(map(length, event.paths)),
                _why_free(scene, unit) if event.pace == "move" else "",
            )
            return [Line(f'{unit.name} {verb} {inches:.1f}"{why}.', side=unit.side)] if inches >= 0.05 else []
        case e.Attacked():
            return [Line(_attack(event.strike, units), side=units[event.strike.attacker].side)]
        case e.Guarded():
            guard = units[event.unit]
            return [Line(f"{guard.name} stepped in for {units[event.ward].name}.", side=guard.side)]
        case e.Hurt() if (unit := units[event.unit]).is_character and not unit.vit:
            words = f"{unit.name} took {counted(event.lost, 'wound')}, with no Vit left."
            return [Line(words, "grave", unit.side)]
        case e.Hurt():
            unit = units[event.unit]
            loss = _loss(scene, unit, event)
            return [Line(f"{unit.name} lost {loss}{who_fell(unit, event.lost)}.", "grave", unit.side)]
        case e.Revealed():
            return [_revealed(event, units[event.unit])]
        case e.Rolled() if event.purpose == "hit" and event.throw.hands and event.passed:
            return []  # reported with the damage, so that a volley has one line
        case e.Rolled() if event.purpose == "damage" and scene.last_hit and scene.last_hit.throw.hands:
            hits, harm = _handful(scene.last_hit), _handful(event)
            return [Line(f"{hits}, and {harm}.", "dice", event.throw.side)]
        case e.Rolled() if event.purpose != "roll-off":
            return [roll_line(event, units, scene.terms)]
        case e.Scored():
            words = f"{sides[event.side].name} held {event.objective}: {counted(event.points, 'point')}."
            return [Line(words, side=event.side)]
        case e.Ended():
            headline, reason = verdict(scene.terms, event.winner, event.ending)
            return [Line(headline, "heading"), Line(reason)]
        case e.Surprised():
            return [Line(f"{sides[event.side].name} was {READINESS[event.readiness]}.", "grave", event.side)]
        case e.RolledAgain():
            return [
                Line(
                    f"{sides[event.side].name} rolled again, thanks to {event.thanks_to}.",
                    "grave",
                    event.side,
                )
            ]
        case e.Pursued():
            unit = units[event.unit]
            faces = f"rolled {', '.join(map(str, event.faces))}" if event.faces else "real dice"
            needs = f"lost on 1{f' to {event.lost_on}' if event.lost_on > 1 else ''}"
            words = f"{unit.name} {_was(unit)} pursued, and {_end_of_the_chase(unit)} ({faces}; {needs})."
            return [Line(words, "grave", unit.side)]
        case e.FateRolled():
            return [Line(fate_words(event, units[event.unit]), "dice", units[event.unit].side)]
    return []


def _why_free(scene: Scene, moved: Unit) -> str:
    """The reason that a unit could leave close combat without a roll, or "" if it did not."""
    was, rules = scene.units.get(moved.id), scene.terms.rules
    if was is None or not (was.fighting and moved.places):
        return ""
    enemies = (u for u in scene.units.values() if u.side != was.side and u.fighting and not u.captive)
    touched = [enemy for enemy in enemies if within(was, enemy, rules.bases.contact)]
    left = [enemy.name for enemy in touched if not within(moved, enemy, rules.bases.contact)]
    armed = [enemy for enemy in touched if enemy.is_armed]
    if not (left and outnumbers(rules, was, armed)):
        return ""
    why = f"at {rules.close_combat.free_break_odds:g} to 1 or better" if armed else "from the unarmed"
    return f", away from {' and '.join(left)}: no roll is needed {why}"


def _loss(scene: Scene, unit: Unit, hurt: e.Hurt) -> str:
    """The loss in words, with the reason if the figures lost differ from the rolls that did harm."""
    lost = hurt.lost
    if unit.is_character:
        crews = (f" and a crew of {crew.serving(unit.strength)}" for _, crew in unit.profile.having(Crew))
        return f"{lost} Vit, leaving {unit.vit}{next(crews, '')}"
    figures = counted(lost, "figure")
    if hurt.lit_by:
        return figures
    if unit.size and lost < scene.harmful:
        return f"{figures}: no more were {scene.within_reach}"
    return f"{figures}, by the weapon's sweep" if lost > scene.harmful > 0 else figures


def who_fell(unit: Unit, count: int) -> str:
    """The names of a group's latest casualties, in brackets. `unit` is the group after the loss."""
    fallen = unit.fallen[-count:] if unit.roster.figures > 1 else ()
    names = [name for figure, _ in fallen if (name := unit.roster.name_of(figure))]
    return f" ({', '.join(names)})" if names else ""


def fate_words(roll: e.FateRolled, unit: Unit) -> str:
    faces = ", ".join([str(roll.faces[0]), *(f"{why} {signed(more)}" for why, more in roll.modifiers)])
    who = unit.roster.name_of(roll.figure) or f"One of {unit.name}"
    if len(roll.faces) == 1:
        return f"{who} rolled {faces}: {roll.fate}."
    end = "but was captured" if roll.fate == "captured" else "and got away wounded"
    return f"{who} lived (rolled {faces}), {end} (rolled {roll.faces[1]})."


def condition_of(unit: Unit) -> str:
    """Such as "5 figures, prone"."""
    if not unit.on_table:
        return unit.status
    states = [state for state in ("prone", "broken", "hidden", "holding", "done") if getattr(unit, state)]
    return ", ".join([f"{unit.vit} Vit" if unit.is_character else counted(unit.size, "figure"), *states])


def orders_words(unit: Unit) -> str:
    return " and ".join(f"{gift.bonus} by {gift.words}" for gift in unit.orders)


def _was(unit: Unit) -> str:
    return "was" if unit.roster.figures == 1 else "were"


def _end_of_the_chase(unit: Unit) -> str:
    count = len(unit.cut_off)
    if unit.is_character:
        return "was caught" if count else "got away"
    if not count:
        return "all got away"
    return f"{count} scattered" if unit.is_follower else f"{count} {'was' if count == 1 else 'were'} cut off"


def tally(rolled: e.Rolled) -> str:
    """Summarises a roll by several figures, such as "3 of 5 hit"."""
    won = sum(margin > 0 for margin in rolled.margins)
    if rolled.purpose == "hit":
        return f"{won or 'None'} of {len(rolled.margins)} hit"
    return f"{won or 'none'} did harm"


def _handful(rolled: e.Rolled) -> str:
    assert rolled.against is not None
    good = sum(dice > rolled.throw.pool.dice for dice, _ in rolled.throw.hands)
    more = f", more for {counted(good, 'good hit')}," if good else ""
    return f"{tally(rolled)} ({rolled.throw.pool}{more} against {rolled.against.pool})"


def _attack(strike: Strike, units: dict[str, Unit]) -> str:
    attacker, target = units[strike.attacker].name, units[strike.target].name
    how = ", ".join([strike.weapon.title, *([SPECIAL_NAMES[strike.special]] if strike.special else [])])
    if strike.mode != "shot":
        return f"{attacker} struck {'' if strike.answers is None else 'back '}at {target} ({how})."
    if strike.bystander:
        return f"The blast caught {counted(len(strike.exposed), 'figure')} of {target} too."
    if strike.burst:
        how += f", {counted(len(strike.exposed), 'figure')} under the blast"
    verb = "took a held shot" if strike.running else "shot"
    return f'{attacker} {verb} at {target} ({how}, {format_number(round(strike.inches, 1))}").'


def _revealed(event: e.Revealed, unit: Unit) -> Line:
    if event.decoy:
        return Line(f"{event.marker} was only a decoy.", "grave", unit.side)
    if unit.blind or unit.status == "absent":
        who = event.marker if unit.blind else f"{unit.name} ({event.marker})"
        return Line(f"{who} found no room to stand, and took no more part.", "grave", unit.side)
    words = f"{unit.name} {_GIVEAWAYS[event.why].format(was=_was(unit))}"
    return Line(f"{words} ({event.marker})." if event.marker else f"{words}.", "grave", unit.side)


def roll_line(event: e.Rolled, units: dict[str, Unit], terms: Terms) -> Line:
    def thrown(throw: e.Throw) -> str:
        return "a secret roll" if throw.secret else f"{counted(throw.goals, 'goal')} ({throw.pool})"

    name, passed, failed, _ = roll_words(event.purpose)
    if event.purpose == "volley":
        return Line(f"{name}: {counted(event.throw.goals, 'wound')}.", "dice", event.throw.side)
    if event.throw.hands:
        words = _handful(event)
        return Line(f"{capitalised(words)}.", "dice", event.throw.side)
    if not passed:
        throws = (f"{terms.sides[t.side].name} {thrown(t)}" for t in (event.throw, event.against) if t)
        return Line(f"{name}: {', '.join(throws)}.", "dice")
    if event.purpose == "courage" and units[event.throw.unit].broken:
        passed = "did not flee, but is still broken"
    who = "" if event.purpose in ("hit", "damage") else f", {units[event.throw.unit].name}"
    if event.against:
        who += "" if not who else f" against {units[event.against.unit].name}"
    other = f"against {thrown(event.against)}" if event.against else f"needing {event.needs}"
    words = f"{name}{who}: {thrown(event.throw)} {other}: {passed if event.passed else failed}."
    return Line(words, "dice", event.throw.side)
