"""What the computer does during a lesson that scripts it, so that the lesson can be done."""

from skirmish.ai import rush
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.position import Position, gap, within
from skirmish.battle.engine.proposals import towards_place
from skirmish.battle.engine.terms import Lesson
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.dice.streams import Stream
from skirmish.play.attack_options import attacks_on
from skirmish.ui.battle.panels.prompts import by_habit
from skirmish.ui.settings import Habits

_ENEMY_HABITS = Habits(habits={"first": "never", "dive": "never", "bodyguard": "always", "luck": "never"})
_GOES_FIRST = Habits(habits={"first": "always"})


def scripted(view: View, lesson: Lesson, chance: Stream) -> Action | None:
    """The computer's scripted action, or None to let it play normally."""
    if lesson.enemy == "plays":
        return None
    if view.asked.kind == "activate":
        return Activate(view.asked.units[0])
    if view.asked.kind != "act":
        return by_habit(view, _ENEMY_HABITS)
    if not plays_a_part(view.acting, lesson):
        return EndActivation()
    return rush.choose(view, chance) if lesson.enemy == "charges" else _shot(view)


def plays_a_part(unit: Unit, lesson: Lesson) -> bool:
    part = "shoots" if unit.profile.ranged_weapons else "charges"
    return lesson.enemy == part and not (unit.is_character or unit.hidden)


def can_be_done(lesson: Lesson, position: Position, side: int) -> bool:
    """False if a lesson needs a unit that is gone, or in no state to play its part."""
    enemies = position.on_table(1 - side)
    if lesson.enemy in ("shoots", "charges"):
        players = (unit for unit in enemies if plays_a_part(unit, lesson) and not unit.broken)
        if not any(lesson.enemy == "charges" or not position.in_contact(unit) for unit in players):
            return False
    match lesson.until:
        case "shoot" | "shoot-close":
            return any(unit.profile.ranged_weapons for unit in position.on_table(side))
        case "spot":
            return any(unit.hidden for unit in enemies)
        case "bodyguard" if lesson.enemy == "waits":
            guards = (unit for unit in enemies if unit.has("bodyguard") and not (unit.broken or unit.prone))
            near = position.rules.bodyguard.within
            return any(f.is_character and within(g, f, near) for g in guards for f in position.friends(g))
        case "courage" if lesson.enemy == "waits":
            return any(not unit.is_character for unit in enemies)
    return True


def _shot(view: View) -> Action:
    """The next step in shooting at the nearest enemy, moving as little as possible."""
    enemies = sorted(view.enemies(view.acting), key=lambda enemy: gap(view.acting, enemy))
    for enemy in enemies:
        if shots := [way for way in attacks_on(view, enemy.id) if isinstance(way.action, Shoot)]:
            way = max(shots, key=lambda way: way.ap_left)
            return (*way.start.steps, way.action)[0]
    if allowed(view, StandUp()):
        return StandUp()
    walks = not (view.turn.attacked or view.turn.moved_ap)
    paths = towards_place(view, view.acting, enemies[0].places[0], view.turn.ap) if walks else None
    return Move(paths) if paths and allowed(view, Move(paths)) else EndActivation()


def pupil_goes_first(view: View, lesson: Lesson | None) -> Action | None:
    """Answers "who goes first?" for the pupil while it makes no difference. Otherwise None."""
    no_difference = lesson and lesson.enemy == "waits" and view.asked.kind == "first"
    return by_habit(view, _GOES_FIRST) if no_difference else None
