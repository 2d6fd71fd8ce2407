"""A small picture at the head of a chapter. None is to scale."""

import math

import pygame

from skirmish.dice.pools import goals_on
from skirmish.draw.camera import TILTED
from skirmish.draw.colours import BLOOD, FADED, INK, Colour
from skirmish.draw.dice import die
from skirmish.draw.figures.looks import Look
from skirmish.draw.figures.miniatures import Base, blind, on_base, stand
from skirmish.rules.ruleset import Rules
from skirmish.ui.kit.layout import Box
from skirmish.ui.rulebook import hill_diagrams
from skirmish.wording import counted

_ASKARI, _WARRIOR = Look("askari", "musket"), Look("warrior", "spear")
_EXPLORER, _SERGEANT = Look("explorer", "rifle", True), Look("sergeant", "sword", True)
_OPEN, _SOFT, _HARD, _FORD = (206, 200, 140), (146, 172, 104), (166, 160, 150), (150, 184, 190)


class _Sketch:
    """A strip of ground. Places along it are hundredths of its length."""

    def __init__(self, room: Box) -> None:
        self._ui, self._below = room.ui, room.take_bottom(22)
        self._ground = room
        self.patch(0, 100, _OPEN)

    def _x(self, along: float) -> int:
        return round(self._ground.left + self._ground.width * along / 100)

    def patch(self, start: float, end: float, colour: Colour, words: str = "") -> None:
        area = self._ground.move_to(left=self._x(start), width=self._x(end) - self._x(start))
        pygame.draw.rect(self._ui.surface, colour, area, border_radius=self._ui.px(8))
        self.caption((start + end) / 2, words)

    def caption(self, along: float, words: str) -> None:
        self._ui.text(words, (self._x(along), self._below.centery), 16, INK, "italic", "center")

    def figure(self, along: float, look: Look | None, side: int, words: str = "", down: float = 0) -> None:
        """Draws a figure, or a blind if `look` is None."""
        subjects = on_base(look, side, math.pi + 0.4 if side else -0.4) if look else (Base(side), blind(side))
        foot = self._x(along), self._ground.centery + self._ui.px(36 + down)
        stand(self._ui.surface, subjects, foot, self._ui.px(38), TILTED)
        self.caption(along, words)

    def span(self, start: float, end: float, words: str, colour: Colour = INK) -> None:
        ui, y, ends = self._ui, self._ground.top + self._ui.px(30), (self._x(start), self._x(end))
        pygame.draw.line(ui.surface, colour, (ends[0], y), (ends[1], y), ui.px(2))
        for x in ends:
            pygame.draw.line(ui.surface, colour, (x, y - ui.px(5)), (x, y + ui.px(5)), ui.px(2))
        ui.text(words, (sum(ends) / 2, y - ui.px(4)), 16, colour, "bold", "midbottom")


def _dice(room: Box, rules: Rules) -> None:
    for face, cell in enumerate(room.sized(620, 110).columns(6), 1):
        goals = goals_on(face, rules.dice)
        cell.take_bottom(22).label(counted(goals, "goal"), 17, INK if goals else FADED, align="center")
        picture = die(face, goals, cell.height, 0)
        room.ui.surface.blit(picture, picture.get_rect(center=cell.center))


def _movement(room: Box, rules: Rules) -> None:
    sketch, cost = _Sketch(room), rules.movement
    goings = (("open", _OPEN, cost.open), ("soft cover", _SOFT, cost.soft), ("hard cover", _HARD, cost.hard))
    for k, (name, colour, ap) in enumerate((*goings, ("ford", _FORD, cost.ford))):
        sketch.patch(25 * k, 25 * k + 25, colour, name)
        sketch.span(25 * k + 1, 25 * k + 24, f"{ap:g} AP an inch")
    sketch.figure(6, _ASKARI, 0)


def _sight(room: Box, rules: Rules) -> None:
    sketch = _Sketch(room)
    sketch.patch(10, 16, _HARD)
    sketch.patch(44, 98, _SOFT)
    sketch.span(6, 26, f'Ignored within {rules.sight.ignore_near:g}"')
    sketch.span(44, 78, f'{rules.sight.limit:g}" of soft cover can be seen into')
    sketch.figure(6, _ASKARI, 0)
    sketch.figure(34, _WARRIOR, 1, "no cover")
    sketch.figure(62, _WARRIOR, 1, "seen, in soft cover")
    sketch.figure(89, _WARRIOR, 1, "out of sight")


def _attacks(room: Box, rules: Rules) -> None:
    sketch, shot = _Sketch(room), rules.shooting
    close = 8 + 88 * shot.close_range
    sketch.patch(60, 76, _SOFT)
    sketch.patch(80, 96, _HARD)
    sketch.span(8, close, f"Close range: −{shot.close_range_penalty} to defend", BLOOD)
    sketch.span(close, 96, "The rest of the range")
    sketch.figure(5, _ASKARI, 0)
    sketch.figure(34, _WARRIOR, 1, "in the open")
    sketch.figure(68, _WARRIOR, 1, f"soft cover: +{shot.soft_cover}")
    sketch.figure(88, _WARRIOR, 1, f"hard cover: +{shot.hard_cover}")


def _hiding(room: Box, rules: Rules) -> None:
    sketch, spot = _Sketch(room), rules.spotting
    sketch.patch(36, 98, _SOFT)
    sketch.span(9, 56, f'Within {spot.close:g}": −{spot.close_penalty} to the hider')
    sketch.figure(6, _EXPLORER, 0, "rolls Mind")
    sketch.figure(48, Look("archer", "bow"), 1, "hidden: rolls Agility")
    sketch.figure(82, None, 1, "a blind: anything, or nothing")


def _bodyguard(room: Box, rules: Rules) -> None:
    sketch = _Sketch(room)
    sketch.span(23, 40, f'Within {rules.bodyguard.within:g}"')
    sketch.figure(20, _EXPLORER, 0, "the target")
    sketch.figure(43, _SERGEANT, 0, "steps in")
    sketch.figure(80, _WARRIOR, 1, "the attacker")


def _courage(room: Box, rules: Rules) -> None:
    sketch, courage = _Sketch(room), rules.courage
    reach = courage.leader_within + 4 * courage.reach_per_mind
    sketch.span(9, 60, f'A leader of Mind 4 is heard for {reach:g}"')
    sketch.figure(6, _EXPLORER, 0)
    for along, words in ((42, f"+{courage.leader_dice} to its check"), (80, "on its own")):
        sketch.figure(along - 3, _ASKARI, 0, down=-8)
        sketch.figure(along + 3, _ASKARI, 0, down=12)
        sketch.caption(along, words)


_DIAGRAMS = {
    "Dice": _dice,
    "Terrain": _movement,
    "Sight": _sight,
    "Hills": hill_diagrams.hills_and_buildings,
    "Attacks": _attacks,
    "Hiding,": _hiding,
    "Bodyguard": _bodyguard,
    "Courage": _courage,
}


def draw_diagram(page: Box, chapter: str, rules: Rules) -> None:
    """Takes its room from the top of the page, if the chapter has one."""
    if diagram := _DIAGRAMS.get(word := chapter.split()[0]):
        diagram(page.row(hill_diagrams.HEIGHT if word == "Hills" else 150, gap=10), rules)
