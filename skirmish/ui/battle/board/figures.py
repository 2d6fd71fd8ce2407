"""Draws the miniatures on the table, what is written beside them, and the ghosts of a move."""

import math
from collections.abc import Mapping, Sequence

import pygame

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.spoils import lying_loads
from skirmish.draw.camera import Camera
from skirmish.draw.colours import GOLD, INK, IVORY, Colour
from skirmish.draw.figures.marks import mark
from skirmish.draw.figures.miniatures import Blit
from skirmish.draw.figures.sprite_cache import SpriteCache
from skirmish.draw.terrain.clearings import Clearing
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Point
from skirmish.ui.battle.animation.animator import Animator, Stance
from skirmish.ui.battle.board.arrangement import Arrangement, Standing, faded
from skirmish.ui.battle.board.posing import base_of, paint_of, pose_of, subject_of
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.battle.board.tags import Tagger
from skirmish.ui.kit.lettering import outlined, rendered
from skirmish.ui.kit.widgets import Ui

HEAD_HEIGHT = 1.9  # inches above the ground


class Figures:
    """Keeps its last layout, since most frames change only the overlays. `arrange` comes before `draw`."""

    def __init__(self, art: TableArt, waits: bool = False) -> None:
        self._art = art
        self._key: object = None
        self._sprites, self._ghosts = SpriteCache(waits), SpriteCache(waits)
        self._parts: dict[str, tuple[list[Stance], Arrangement]] = {}  # by unit
        self._blits: list[Blit] = []
        self._names: list[Blit] = []
        self._ghosts_sharp = True
        self.standing: list[Standing] = []  # in the order in which they take a click
        self.clearings: list[Clearing] = []
        self.tags: dict[str, pygame.Rect] = {}

    @property
    def sharp(self) -> bool:
        return self._sprites.sharp and self._ghosts_sharp

    def arrange(
        self,
        ui: Ui,
        camera: Camera,
        animator: Animator,
        position: Position,
        rings: Mapping[str, Colour],
        names: bool,
    ) -> None:
        self._ghosts_sharp = True
        captives = sum(unit.captive for unit in position.units.values())  # a win frees them unlogged
        shown = (animator.scene, animator.progress, animator.walking, captives)
        key = (shown, camera, self._art.tiles_painted, ui.scale, rings, names)
        if key != self._key or not self._sprites.sharp:
            self._key, self._parts = key, {}
        elif not animator.walking:
            return
        parts = self._arranged(ui, camera, animator, position, rings)
        self._blits, self._names, self.tags = Arrangement.blits_of(parts), [], {}
        standing = (each for part in parts for each in part.standing)
        self.standing = sorted(standing, key=lambda each: (not each.foremost, -each.foot[1]))
        self.clearings = [each for part in parts for each in part.clearings]
        if names:
            tagger = Tagger(
                ui, camera, position, animator.side, [box for part in parts for box in part.taken]
            )
            tagger.name_units([(each.unit, each.box) for each in self.standing])
            _place_signs(ui, camera, position, tagger)
            self._names = tagger.blits
            self.tags = tagger.boxes

    def _arranged(
        self, ui: Ui, camera: Camera, animator: Animator, position: Position, rings: Mapping[str, Colour]
    ) -> list[Arrangement]:
        """During a move, only the units that stir are laid out again."""
        self._sprites.begin(camera.scale, camera.tilt)
        for id, unit in position.units.items():
            stances = animator.stances(unit) if unit.on_table else []
            if id not in self._parts or self._parts[id][0] != stances:
                self._parts[id] = stances, Arrangement(ui, camera, self._art, self._sprites)
                self._parts[id][1].add_unit(animator, position, unit, rings.get(id))
        props = Arrangement(ui, camera, self._art, self._sprites)
        props.add_props(position)
        self._sprites.end()
        return [*(part for _, part in self._parts.values()), props]

    def draw(self, surface: pygame.Surface) -> None:
        surface.fblits(self._blits)

    def draw_names(self, surface: pygame.Surface) -> None:
        surface.fblits(self._names)

    def draw_ghosts(
        self,
        pen: TablePen,
        position: Position,
        unit: Unit,
        places: Sequence[Point],
        facing: float,
        allowed: bool,
    ) -> None:
        """Where a unit would end a move."""
        ghosts, camera, paint = self._ghosts, pen.camera, paint_of(position, unit)
        pose = pose_of(unit.but(prone=False, holding=""), doing="marching")
        ghosts.begin(camera.scale, camera.tilt)
        for number, place in sorted(enumerate(places), key=lambda each: -each[1][1]):
            if not allowed:
                pen.ring((255, 96, 72), place, unit.radius, 1.5)
            subject = subject_of(unit, unit.side, paint, pose, Stance(place, facing), number)
            for picture, at in (
                ghosts.get(each).body.at(camera.pixel(place)) for each in (base_of(unit), subject)
            ):
                pen.surface.blit(faded(picture, 165 if allowed else 90), at)
        ghosts.end()
        self._ghosts_sharp = ghosts.sharp


def _place_signs(ui: Ui, camera: Camera, position: Position, tagger: Tagger) -> None:
    """What the loads are and the flags are worth, which shows even if figures stand on them."""
    flags = position.terms.flags
    # Baggage falls in heaps, and one load of it is as good as another.
    signs = [
        (mark("carrying", ui.px(16)) if load.baggage else outlined(load.name, ui.px(14), IVORY), at)
        for load, at in lying_loads(position)
    ]
    if len({objective.points for objective in flags}) > 1:
        signs += [(outlined(str(objective.points), ui.px(16), GOLD), objective.at) for objective in flags]
    for picture, at in signs:
        spot = pygame.Rect(camera.pixel(at), (0, 0)).inflate(
            camera.scale * 1.2, camera.scale * 1.2 * camera.tilt.depth
        )
        if spot.colliderect(camera.rect):
            tagger.place(picture, [spot], GOLD)


def draw_name(
    ui: Ui, camera: Camera, position: Position, pointed: tuple[str, int] | None, place: Point
) -> None:
    """Names the group's figure that is pointed at, or the fallen one at `place`, if it has a name."""
    named = {
        id: u for id, u in position.units.items() if u.roster.names and u.roster.figures > 1 and not u.blind
    }
    found = [
        (u, figure, at, 0.5)
        for u in named.values()
        for figure, at in u.fallen
        if math.dist(at, place) < 1.3 * u.radius
    ]
    if pointed and (unit := named.get(pointed[0])) and pointed[1] < len(unit.figures):
        found = [(unit, unit.figures[pointed[1]], unit.places[pointed[1]], HEAD_HEIGHT)]
    for unit, figure, (x, y), height in found[:1]:
        if name := unit.roster.name_of(figure):
            words = rendered(name, ui.px(16), IVORY, "bold")
            box = words.get_rect(midbottom=camera.pixel((x, y + unit.radius), height)).clamp(camera.rect)
            pygame.draw.rect(ui.surface, INK, box.inflate(ui.px(10), 0), border_radius=ui.px(4))
            ui.surface.blit(words, box)
