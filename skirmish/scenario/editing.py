"""A scenario that is being edited: its document, what can be picked up on its table, and undo."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.army.defining import SECTIONS, Definitions
from skirmish.army.lists import Catalogue, ListFile, shipped_catalogue, unique
from skirmish.army.profiles import Profile
from skirmish.files.errors import fold
from skirmish.files.models import check
from skirmish.rules.ruleset import Rules
from skirmish.scenario.doors import door_moved, door_near, first_door
from skirmish.scenario.writing import Document, figures_in, table_of
from skirmish.table.hills import high_ground
from skirmish.table.layout import HIGHEST_LEVEL, MOST_DOORS, Layout, Piece, Point
from skirmish.table.paths import middle
from skirmish.table.placing import ELBOW_ROOM, spots_around

_MOST_UNDOS = 200
_REACH = 0.9  # inches from a place at which it is picked up


class Thing(NamedTuple):
    kind: Literal["terrain", "objective", "unit", "area", "crossing"]
    number: int = 0
    side: int = 0


def blank() -> Document:
    sides: list[Document] = [{"name": edge.title(), "edge": edge, "units": []} for edge in ("west", "east")]
    return {"name": "My scenario", **table_of(Layout(48.0, 36.0)), "sides": sides}


def tidy(at: Point) -> list[float]:
    return [round(at[0], 1), round(at[1], 1)]


def _points(places: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in places)


def _doors_of(piece: Document) -> tuple[Point, ...]:
    return _points(piece.get("doors", ()))


def _written(doors: Iterable[Point]) -> list[list[float]]:
    """Finer than `tidy`, so that a door stays on a slanting wall."""
    return [[round(x, 2), round(y, 2)] for x, y in doors]


class ScenarioDraft:
    def __init__(self, document: Document, rules: Rules) -> None:
        self.document, self.rules = {"objectives": [], **copy.deepcopy(document)}, rules
        for side in self.document["sides"]:
            goal = side.get("goal", {})
            side["goal"] = {"kind": goal} if isinstance(goal, str) else {"kind": "defeat", **goal}
        self._past: list[Document] = []
        self._future: list[Document] = []
        self._last: object = None
        self.changes = 0

    @contextmanager
    def change(self, gesture: object = None) -> Iterator[Document]:
        """Changes in a row with the same `gesture`, such as one drag, are undone together."""
        before = copy.deepcopy(self.document)
        yield self.document
        if self.document != before:
            if gesture is None or gesture != self._last:
                self._past = [*self._past[-_MOST_UNDOS:], before]
            self._future, self._last, self.changes = [], gesture, self.changes + 1

    def can_step(self, back: bool) -> bool:
        return bool(self._past if back else self._future)

    def step(self, back: bool) -> None:
        source, other = (self._past, self._future) if back else (self._future, self._past)
        if source:
            other.append(self.document)
            self.document, self._last, self.changes = source.pop(), None, self.changes + 1

    @property
    def layout(self) -> Layout:
        """The draft's layout, without any outline that crosses itself."""
        table, pieces = self.document["table"], self.document["terrain"]
        valid = (piece for piece in pieces if shapely.Polygon(piece["outline"]).is_valid)
        drawn = (
            Piece(p["kind"], _points(p["outline"]), p.get("look", ""), p.get("level", 1), _doors_of(p))
            for p in valid
        )
        return Layout(table["width"], table["depth"], tuple(drawn), table["region"])

    @property
    def catalogue(self) -> Catalogue:
        own = check(ListFile, {key: self.document.get(key, {}) for key in SECTIONS})
        return shipped_catalogue().plus(own, self.rules)

    def areas(self, side: int) -> list[list[list[float]]]:
        entry, table = self.document["sides"][side], self.document["table"]
        usual = Layout(table["width"], table["depth"]).strip(entry["edge"], self.rules.deployment.depth)
        return entry.get("deploy") or [[list(at) for at in usual]]

    def entry(self, thing: Thing) -> Document:
        side: Document = self.document["sides"][thing.side]
        return side if thing.kind in ("area", "crossing") else self._list_of(thing)[thing.number]

    def _list_of(self, thing: Thing) -> list[Document]:
        owner = self.document["sides"][thing.side] if thing.kind == "unit" else self.document
        entries: list[Document] = owner["terrain" if thing.kind == "terrain" else f"{thing.kind}s"]
        return entries

    def places(self, thing: Thing) -> list[Any]:
        """The thing's corners, or the places of its figures."""
        entry = self.entry(thing)
        if thing.kind == "area":
            return self.areas(thing.side)[thing.number]
        if thing.kind == "crossing":
            return list(entry["goal"]["area"])
        if thing.kind == "objective":
            return [entry["at"]]
        return list(entry.get("at" if thing.kind == "unit" else "outline") or [])

    def set_places(self, thing: Thing, places: list[Point], gesture: object = None) -> None:
        with self.change(gesture):
            entry, corners = self.entry(thing), [tidy(at) for at in places]
            if thing.kind == "area":
                entry["deploy"] = list(self.areas(thing.side))
                entry["deploy"][thing.number] = corners
            elif thing.kind == "crossing":
                entry["goal"]["area"] = corners
            elif thing.kind == "terrain":
                if doors := _doors_of(entry):
                    old, new = _points(entry["outline"]), _points(corners)
                    entry["doors"] = _written(door_moved(door, old, new) for door in doors)
                entry["outline"] = corners
            else:
                entry["at"] = corners[0] if thing.kind == "objective" else corners

    def add_piece(self, kind: str, outline: list[list[float]]) -> Thing:
        with self.change() as document:
            document["terrain"].append(self._piece(kind, outline))
        return Thing("terrain", len(document["terrain"]) - 1)

    def set_kind(self, thing: Thing, kind: str) -> None:
        if kind == self.entry(thing)["kind"]:
            return
        with self.change() as document:
            old = document["terrain"].pop(thing.number)
            look = {"look": old["look"]} if "look" in old else {}
            document["terrain"].insert(thing.number, self._piece(kind, old["outline"]) | look)

    def _piece(self, kind: str, outline: list[list[float]]) -> Document:
        piece: Document = {"kind": kind}
        if kind == "hill":
            piece["level"] = self.level_for(shapely.make_valid(shapely.Polygon(outline)))
        if kind == "building":
            piece["doors"] = _written([first_door(_points(outline), self.layout)])
        return piece | {"outline": outline}

    def level_for(self, shape: BaseGeometry) -> int:
        """The level of a new hill: one above the ground that most of it stands on."""
        heights = high_ground(piece for piece in self.layout.pieces if piece.kind == "hill")
        return min(HIGHEST_LEVEL, 1 + sum((height & shape).area > shape.area / 2 for height in heights))

    def doors(self, thing: Thing) -> list[Point]:
        return list(_doors_of(self.entry(thing)))

    def set_door(self, thing: Thing, number: int, at: Point | None, gesture: object = None) -> None:
        """Moves a door to the wall nearest `at`, or removes it. The number after the last adds one."""
        doors = self.doors(thing)
        doors[number : number + 1] = [door_near(_points(self.places(thing)), at)] if at else []
        with self.change(gesture):
            self.entry(thing)["doors"] = _written(doors[:MOST_DOORS])

    def things(self, *kinds: str) -> list[Thing]:
        sides = self.document["sides"]
        found = [Thing("unit", k, s) for s, side in enumerate(sides) for k in range(len(side["units"]))]
        found += [Thing("objective", k) for k in range(len(self.document["objectives"]))]
        found += [Thing("terrain", k) for k in range(len(self.document["terrain"]))]
        found += [Thing("area", k, s) for s in (0, 1) for k in range(len(self.areas(s)))]
        found += [Thing("crossing", 0, s) for s in (0, 1) if sides[s]["goal"].get("area")]
        return [thing for thing in found if thing.kind in kinds]

    def thing_at(self, at: Point, *kinds: str) -> Thing | None:
        """The thing at a point: a figure or objective, or the smallest outline, or the highest hill."""
        under: list[tuple[int, float, Thing]] = []
        for thing in self.things(*kinds):
            places = self.places(thing)
            if thing.kind in ("unit", "objective"):
                distances = (math.dist(place, at) for place in places)
                under += [(0, inches - _REACH, thing) for inches in distances if inches <= _REACH]
            elif (shape := shapely.make_valid(shapely.Polygon(places))).dwithin(shapely.Point(at), 0.2):
                entry = self.entry(thing)
                depth = 1 + HIGHEST_LEVEL - entry.get("level", 1) if entry.get("kind") == "hill" else 0
                under.append((depth, shape.area, thing))
        return min(under)[2] if under else None

    def remove(self, thing: Thing) -> None:
        with self.change() as document:
            side = document["sides"][thing.side]
            if thing.kind == "area":
                areas = self.areas(thing.side)
                side["deploy"] = [area for k, area in enumerate(areas) if k != thing.number] or None
            elif thing.kind == "crossing":
                del side["goal"]["area"]
            elif thing.kind == "unit":
                gone = side["units"].pop(thing.number)["id"]
                for goal in (each["goal"] for each in document["sides"]):
                    if gone in (goal.get("units") or ()):
                        goal["units"] = [id for id in goal["units"] if id != gone] or None
            else:
                del self._list_of(thing)[thing.number]

    def add_unit(
        self, side: int, profile: Profile, figures: int, at: Point | None, gesture: object = None
    ) -> Thing:
        catalogue = self.catalogue
        definitions = Definitions(self.rules)
        for name in self.document.get("profiles", {}):
            definitions.key_of(catalogue.profile(name, self.rules))
        with self.change(gesture) as document:
            taken = {unit["id"] for each in document["sides"] for unit in each["units"]}
            id = unique(fold(profile.name), taken)
            unit: Document = {"id": id, "profile": definitions.key_of(profile), "figures": figures}
            for section, entries in definitions.sections.items():
                document[section] = entries | document.get(section, {})
            document["sides"][side]["units"].append(unit)
            thing = Thing("unit", len(document["sides"][side]["units"]) - 1, side)
            self._form_up(unit, at)
        return thing

    def reform(
        self, thing: Thing, figures: int | None = None, at: Point | Literal["as it is"] | None = "as it is"
    ) -> None:
        """Changes a unit's size or place. If `at` is None, its player deploys it."""
        with self.change(("figures", thing) if figures else None):
            unit = self.entry(thing)
            unit["figures"] = figures or self.figures(thing)
            here = middle(unit["at"]) if unit.get("at") else None
            self._form_up(unit, here if isinstance(at, str) else at)

    def figures(self, thing: Thing) -> int:
        return figures_in(self.entry(thing))

    def _form_up(self, unit: Document, at: Point | None) -> None:
        if at is None:
            unit["at"] = None
            return
        spacing = self.catalogue.profile(unit["profile"], self.rules).base + ELBOW_ROOM
        spots = spots_around(at, spacing, spacing * (1 + math.sqrt(unit["figures"]))).tolist()
        spots.sort(key=lambda spot: round(spot[2], 3))
        unit["at"] = [tidy((x, y)) for x, y, _ in spots[: unit["figures"]]]
        unit["arrives"] = unit["arrives_by"] = None
        unit["reserve"] = False
