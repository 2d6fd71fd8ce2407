"""A fight's map and picture: from its replay if that can be read, or else from the ground that it was on."""

import math
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pygame

from skirmish.battle.engine import events as e
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.records.accounts import read_account
from skirmish.battle.records.scene import Scene
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.draw.camera import TILTED, Camera
from skirmish.draw.paper import wood
from skirmish.draw.terrain.relief import relief_of
from skirmish.draw.terrain.table_art import TableArt
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.state import FightRecord
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.reports.maps import BattleMap, Shape
from skirmish.rules.files import changed_rules
from skirmish.scenario.building import Scenario
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.board.effects import draw_effects
from skirmish.ui.battle.board.figures import Figures
from skirmish.ui.expedition.book.pictures import address
from skirmish.ui.expedition.book.turning_point import TurningPoint, turning_point
from skirmish.ui.kit.widgets import Ui
from skirmish.ui.matches.slots import REPLAYS

_PICTURE, _MAP = (960, 440), 620  # pixels
_ACROSS = 24  # inches, at least
_ROOM = 6  # inches round the two who fight
_RING = 3.2  # inches
_SMOKE = 0.4  # seconds after the shot


class Illustrated(NamedTuple):
    chart: BattleMap
    ground: str  # the chart's picture, painted already
    marks: list[Shape]
    picture: str
    was_recorded: bool = False
    turn: TurningPoint | None = None


def illustrated(game: Campaign, fight: FightRecord, needs_a_picture: bool) -> Illustrated | None:
    """A fight with a replay always has its picture."""
    if fight.replay:
        with suppress(BadInput):
            if battle := read_account(user_folder() / REPLAYS / Path(fight.replay).name).record:
                return _as_fought(battle)
    if fight.encounter:
        with suppress(BadInput):
            staged = stage(check_encounter(fight.encounter), changed_rules(game.rules), fight.seed)
            return _as_staged(staged, needs_a_picture)
    return None


def _as_staged(staged: Scenario, needs_a_picture: bool) -> Illustrated:
    chart, picture = BattleMap(staged.terms), ""
    units = {unit.id: unit.but(blind=False) for unit in staged.units if not unit.roster.decoy}
    if needs_a_picture:
        seat = LocalSeat(staged.begin(0), 0)
        position = Position(staged.terms, seat.view().table, units)
        picture = _picture(position, Animator(seat), _round_the_leader(position))
    return Illustrated(chart, chart.picture(_MAP), _forces(chart, units.values()), picture)


def _round_the_leader(position: Position) -> list[Point]:
    """The party's leader, and the nearest enemy if one picture can hold both."""
    units = sorted(position.units.values(), key=lambda unit: (unit.side, not unit.roster.leader))
    places = [(unit.side, at) for unit in units if unit.on_table for at in unit.places]
    here = places[0][1] if places else position.terms.layout.centre
    near = (at for side, at in places if side and math.dist(at, here) < _ACROSS * 0.75)
    return [here, min(near, key=lambda at: math.dist(at, here), default=here)]


def _forces(chart: BattleMap, units: Collection[Unit]) -> list[Shape]:
    """Only the leaders are named, since there is no key."""
    return chart.forces(units, {unit.roster.id: unit.name * unit.roster.leader for unit in units})


def _as_fought(battle: Battle) -> Illustrated:
    chart, turn, seat = BattleMap(battle.terms), turning_point(battle), LocalSeat(battle, 0)
    scene, marks, entries = Scene(battle.terms, seat.opening, 0), list[Shape](), seat.entries_since(0)
    for entry in entries:
        scene.apply(entry)
        if isinstance(entry.event, e.Moved):
            marks.append(chart.move(entry.event, scene.units[entry.event.unit].side))
    marks += _forces(chart, scene.units.values())
    attacks = [index for index, entry in enumerate(entries) if isinstance(entry.event, e.Attacked)]
    shown = attacks[turn.attack :] if turn and turn.attack is not None else attacks[-1:]
    animator = Animator(seat)
    if shown:
        animator.rewind(shown[0])
        animator.update(0)
        animator.update(_SMOKE)
    position = Position(battle.terms, seat.view().table, animator.scene.units)
    subject = list(animator.spotlight if shown else ()) or _round_the_leader(position)
    if turn and turn.attack is not None:
        marks.append(chart.disc(subject[-1], _RING, "none", "#2b2118"))
    return Illustrated(chart, chart.picture(_MAP), marks, _picture(position, animator, subject), True, turn)


def _picture(position: Position, animator: Animator, subject: list[Point]) -> str:
    layout, (width, height) = position.terms.layout, _PICTURE
    (x, y), (across, down) = middle(subject), (max(each) - min(each) for each in zip(*subject, strict=True))
    wanted = min(width / max(_ACROSS, across + _ROOM), height / TILTED.depth / (down + _ROOM))
    scale = math.ceil(max(wanted, width / layout.width, height / TILTED.depth / layout.depth))
    frame = pygame.FRect((x, y + 1), (0, 0)).inflate(width / scale, height / scale / TILTED.depth)
    centre = frame.clamp((0, 0, layout.width, layout.depth)).center
    camera = Camera((0, 0, width, height), centre, scale, TILTED, relief_of(layout))
    art, picture = TableArt(layout), wood(_PICTURE).copy()
    figures, ui = Figures(art, waits=True), Ui(picture, 1.0, (-1, -1))
    figures.arrange(ui, camera, animator, position, {}, False)
    art.paint_view(picture, camera, figures.clearings)
    figures.draw(picture)
    animator.effects[:] = [effect for effect in animator.effects if effect.kind != "caption"]
    draw_effects(ui, camera, animator)
    return address(picture)
