"""The checklist for laying a battle out."""

import math
from collections.abc import Iterable, Iterator

from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Unit
from skirmish.play.real_table.cards import Task
from skirmish.play.real_table.move_words import called, in_a_sentence, terrain_at
from skirmish.table.landmarks import how_to_lay, inches, landmarks, place_words
from skirmish.table.layout import Layout
from skirmish.table.outlines import corners_of
from skirmish.table.paths import middle
from skirmish.wording import counted

_CLOSE = 1.2  # inches from the middle, and more for a larger group


def checklist(terms: Terms, opening: Iterable[Unit]) -> Iterator[Task]:
    layout = terms.layout
    yield Task(
        f"Mark out {inches(layout.width)} by {inches(layout.depth)}",
        "North is the top of the map, and west its left. Every place is measured from the two nearest edges.",
    )
    for each in landmarks(layout):
        detail = f"{each.size}. {how_to_lay(layout, each)}"
        yield Task(each.name, detail, to=each.middle, outline=tuple(corners_of(each.shape)))
    for objective in (objective for objective in terms.objectives if not objective.baggage):
        what = "A load" if objective.stores else "A flag"
        yield Task(f"{what}: {objective.name}", f"{place_words(layout, objective.at)}.", to=objective.at)
    yield from (setting_down(layout, unit) for unit in opening if unit.fighting)


def figures_of(unit: Unit) -> str:
    """Which miniatures to take from the box."""
    sort = "" if unit.profile.name in unit.name else f"{unit.profile.name}. "
    arms = ", ".join(weapon.title for weapon in unit.profile.weapons) or "unarmed"
    return f"{sort}{counted(unit.size, 'figure')}, {arms}."


def setting_down(layout: Layout, unit: Unit, marker: str = "") -> Task:
    """`marker` is the blind that it takes the place of."""
    at, single = middle(unit.places), len(unit.places) == 1
    what = f"a marker, {unit.id}" if unit.blind else called(unit)
    figures = "" if unit.blind else f"{figures_of(unit)} "
    states = {
        "In canoes.": unit.afloat,
        "Hidden.": unit.hidden and not unit.blind,
        "Held captive.": unit.captive,
    }
    states |= {f"With {unit.carrying}.": bool(unit.carrying)}
    is_spread = max(math.dist(at, place) for place in unit.places) > _CLOSE + 0.2 * unit.size
    how = "Spread as on the map, round" if is_spread else "Close together, round"
    how = "At" if single else "In column facing east, its middle" if unit.in_column else how
    inside = terrain_at(layout, at)
    where = f"{how} {place_words(layout, at)}{f', in {in_a_sentence(inside)}' if inside else ''}."
    detail = " ".join([f"{figures}{where}", *(words for words, holds in states.items() if holds)])
    return Task(
        f"Swap {marker} for {what}" if marker else f"Set down {what}",
        detail,
        unit.id,
        at,
        places=unit.places,
        landmark=inside,
    )
