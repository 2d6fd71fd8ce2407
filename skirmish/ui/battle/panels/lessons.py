"""A scenario that teaches shows one lesson at a time, until the player has done what it asks."""

from functools import partial

from skirmish.battle.engine import events as e
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Lesson, LessonTask
from skirmish.battle.odds.facts import at_close_range
from skirmish.draw.colours import BLOOD
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.lesson_script import can_be_done
from skirmish.ui.kit.layout import Box, Button

HEIGHT = 96
_ONCE: tuple[LessonTask, ...] = ("spot", "bodyguard", "win")  # these count even if done early
_MOST_ROUNDS = 4  # that may begin during a lesson, before it is passed over


class Tutor:
    def __init__(self) -> None:
        self._skipped: dict[int, int] = {}  # by lesson index, the event count when it was passed over
        self._last: tuple[object, Lesson | None] = (None, None)

    def current(self, position: Position, animator: Animator) -> Lesson | None:
        if not position.terms.lessons:
            return None
        if (key := (animator.scene, len(animator.events), len(self._skipped))) != self._last[0]:
            self._last = key, self._first_undone(position, animator)
        return self._last[1]

    def _first_undone(self, position: Position, animator: Animator) -> Lesson | None:
        """The current lesson. Except for `_ONCE` tasks, an action counts only after its lesson appears."""
        done, since = [_tasks_done(event, position, animator.side) for event in animator.events], 0
        for index, lesson in enumerate(position.terms.lessons):
            first = 0 if lesson.until in _ONCE else since
            ends = [k + 1 for k in range(first, len(done)) if lesson.until in done[k]]
            if index in self._skipped:
                ends.append(min(len(done), self._skipped[index]))
            if not ends:
                rounds = [k for k in range(since, len(done)) if isinstance(animator.events[k], e.RoundBegan)]
                ends = rounds[_MOST_ROUNDS:] if lesson.until != "win" else []
            if not ends:
                if not position.round or can_be_done(lesson, position, animator.side):
                    return lesson
                self._skipped[index] = len(done)  # for good, or a rally would bring the lesson back
                ends = [len(done)]
            since = max(since, min(ends))
        return None

    def draw(self, strip: Box, position: Position, animator: Animator) -> None:
        lessons, lesson = position.terms.lessons, self.current(position, animator)
        strip.ui.sheet(strip.inflate(2, 2), floats=False)
        card = strip.inset(12, 6)
        if lesson is None:
            card.label("There are no more lessons.", 17, BLOOD, "bold")
            return
        index, side = lessons.index(lesson), card.take_left(84, gap=12)
        side.row(22, gap=0).label("Lesson", 17, BLOOD, "bold", align="center")
        side.row(22, gap=4).label(f"{index + 1} of {len(lessons)}", 17, BLOOD, "bold", align="center")
        skip = partial(self._skipped.__setitem__, index, len(animator.events))
        side.row(26).buttons(Button("Skip", skip), size=14)
        card.paragraph(lesson.text, 17)


def _tasks_done(event: e.Event, position: Position, side: int) -> list[LessonTask]:
    def ours(name: str) -> bool:
        return name in position.units and position.units[name].side == side

    match event:
        case e.Moved() if ours(event.unit):
            return ["move", "take-cover"] if position.table.cover_at(event.paths[0][-1]) else ["move"]
        case e.Attacked() if ours(event.strike.attacker) and event.strike.mode == "shot":
            return ["shoot", "shoot-close"] if at_close_range(position.rules, event.strike) else ["shoot"]
        case e.Rolled() if event.purpose == "hit" and event.throw.side != side:
            return ["be-shot"]
        case e.Attacked() if event.strike.mode != "shot" and event.strike.answers is None:
            if not ours(event.strike.attacker):
                return ["be-struck"]
            return ["charge"] if event.strike.mode == "charge" else []
        case e.Rolled() if event.purpose == "spot" and event.throw.side == side:
            return ["spot"]
        case e.Rolled() if event.purpose == "courage":
            unit = position.units.get(event.throw.unit)
            return ["courage"] if unit and not unit.is_character else []
        case e.Guarded():
            return ["bodyguard"]
        case e.Ended():
            return ["win"]
    return []
