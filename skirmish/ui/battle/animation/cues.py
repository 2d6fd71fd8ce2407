"""The sounds of each event, based only on what the seat may see."""

from collections.abc import Mapping

from skirmish.battle.engine import events as e
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.draw.figures.looks import BEASTS, look_of, weapon_look
from skirmish.ui.sound.effects import RECIPES
from skirmish.ui.sound.speaker import Cue

_SHOTS = {name: name for name in ("rifle", "musket", "pistol", "bow")}
_GUNS = {"maxim": "maxim", "cannon": "cannon", "field-gun": "cannon"}
_BLADES = ("sword", "spear", "lance", "axe", "javelin")


def cues_of(event: e.Event, units: Mapping[str, Unit], side: int) -> list[Cue]:
    """A blind makes no sound, even for its owner, whose opponent may be in the room."""
    match event:
        case e.Attacked() if not event.strike.bystander:
            return [_weapon(event.strike, units[event.strike.attacker])]
        case e.Rolled() if event.purpose != "roll-off":
            return [Cue("dice", 6 if event.purpose in ("hit", "damage") and event.throw.hands else 3)]
        case e.Moved() if event.pace in ("charge", "flight") and not units[event.unit].blind:
            return [Cue("feet", len(event.paths))]
        case e.Hurt():
            return [Cue("fall", len(event.places))]
        case e.Changed() if event.change == "broke":
            return [Cue("rout")]
        case e.Changed() if event.change in ("set-fire", "burned"):
            return [Cue("fire")]
        case e.RoundBegan():
            return [Cue("round")]
        case e.Ended():
            return [Cue("victory" if event.winner == side else "defeat")]
    return []


def _weapon(strike: Strike, attacker: Unit) -> Cue:
    figure, weapon, count = look_of(attacker.profile).figure, weapon_look(strike.weapon), len(strike.figures)
    if figure in BEASTS and figure in RECIPES:
        return Cue(figure)
    if strike.mode != "shot":
        armed = strike.weapon in attacker.profile.weapons
        return Cue("blade" if armed and weapon in _BLADES else "blow", count)
    return Cue(_GUNS[weapon]) if weapon in _GUNS else Cue(_SHOTS.get(weapon, "thrown"), count)
