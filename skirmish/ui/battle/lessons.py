"""A scenario that teaches shows one lesson at a time, until the player has done what it asks."""

from skirmish.battle import events as e
from skirmish.battle.facts import at_close_range
from skirmish.battle.position import Position
from skirmish.battle.terms import Lesson, LessonTask
from skirmish.draw.colours import BLOOD
from skirmish.ui.battle.director import Director
from skirmish.ui.kit.layout import Box, Button


class Tutor:
    def __init__(self) -> None:
        self._passed = 0  # lessons that the player has skipped past

    def current(self, position: Position, director: Director) -> Lesson | None:
        done = {task for event in director.events for task in _tasks_done(event, position, director.side)}
        return next(
            (lesson for lesson in position.terms.lessons[self._passed :] if lesson.until not in done), None
        )

    def draw(self, frame: Box, position: Position, director: Director) -> None:
        lessons, lesson = position.terms.lessons, self.current(position, director)
        if lesson is None:
            return
        number = lessons.index(lesson) + 1

        def fill(card: Box) -> None:
            head = card.row(21, gap=3)
            head.take_right(64).buttons(Button("Skip", lambda: setattr(self, "_passed", number)), size=14)
            head.label(f"Lesson {number} of {len(lessons)}", 17, BLOOD, "bold")
            card.paragraph(lesson.text, 17)

        frame.inset(20, 24).card(640, fill, "midtop", margin=10)


def _tasks_done(event: e.Event, position: Position, side: int) -> list[LessonTask]:
    def ours(name: str) -> bool:
        return name in position.units and position.units[name].side == side

    match event:
        case e.Moved() if ours(event.unit):
            return ["move", "take-cover"] if position.table.cover_at(event.paths[0][-1]) else ["move"]
        case e.Attacked() if ours(event.strike.attacker) and event.strike.mode == "shot":
            return ["shoot", "shoot-close"] if at_close_range(position.rules, event.strike) else ["shoot"]
        case e.Rolled() if event.purpose == "spot" and event.throw.side == side:
            return ["spot"]
        case e.Rolled() if event.purpose == "courage":
            return ["courage"]
        case e.Guarded():
            return ["bodyguard"]
        case e.Ended():
            return ["win"]
    return []
