"""What the computer does during a lesson that scripts it, so that the lesson can be done."""

from skirmish.ai import rush
from skirmish.battle.action import Action
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.terms import Lesson
from skirmish.battle.views import View
from skirmish.dice.streams import Stream
from skirmish.ui.battle.prompts import by_habit
from skirmish.ui.settings import Settings

_OBLIGING = Settings(habits={"first": "never", "dive": "never", "bodyguard": "always", "luck": "never"})
_EAGER = Settings(habits={"first": "always"})


def scripted(view: View, lesson: Lesson, chance: Stream) -> Action | None:
    """For the computer's side. None leaves it to its level."""
    if lesson.enemy == "plays":
        return None
    if view.asked.kind == "activate":
        return Activate(view.asked.units[0])
    if view.asked.kind != "act":
        return by_habit(view, _OBLIGING)
    unit = view.acting
    charges = lesson.enemy == "charges" and not (unit.is_character or unit.profile.ranged_weapons)
    return rush.choose(view, chance) if charges else EndActivation()


def spared(view: View, lesson: Lesson | None) -> Action | None:
    """For the pupil, who is not asked who should go first while that makes no difference."""
    return (
        by_habit(view, _EAGER) if lesson and lesson.enemy == "waits" and view.asked.kind == "first" else None
    )
