"""Physics is only seen."""

import math
from itertools import combinations

import numpy as np
import pytest
import shapely

from skirmish.battle.engine.events import Moved
from skirmish.table.paths import split
from skirmish.ui.battle.animation.jostling import Jostle
from skirmish.ui.battle.animation.tumbling import tumble
from tests.sampling import mostly_thorough
from tests.staging import Fight, patch, scenario, shipped, unit
from tests.ui.window import Window

SHARES = np.linspace(0, 1, 81)
PATH = ((10.0, 10.0), (18.0, 10.0))


def passing(*pieces):
    """A hero walks straight through a friend. Gives where each is seen, and their radius."""
    fight = Fight([unit("hero", PATH[-1]), unit("askari", (14, 10))], [unit("levy", (30, 30))], list(pieces))
    units = fight.state.units
    jostle = Jostle(Moved("hero", (PATH,), "move"), units.values(), fight.battle.terms)
    hero = [jostle.pushed("hero", 0, split(PATH, share)[0][-1], share) for share in SHARES]
    return hero, [jostle.pushed("askari", 0, (14, 10), share) for share in SHARES], units["hero"].radius


def test_figures_shoulder_past_each_other_and_end_where_the_engine_put_them():
    hero, friend, radius = passing()
    assert min(map(math.dist, hero, friend)) > 1.4 * radius
    assert (hero[0], hero[-1], friend[0], friend[-1]) == (*PATH, (14, 10), (14, 10))


@pytest.mark.parametrize("box", [(11, 10.55, 17, 13), (11, 7, 17, 9.45)])
def test_nobody_is_pushed_into_a_hut(box):
    hero, friend, radius = passing(patch("hut", *box))
    assert shapely.MultiPoint(hero + friend).distance(shapely.box(*box)) > 0.6 * radius


def test_dice_collide_keep_to_the_tray_and_come_to_rest_in_their_places():
    rests = tuple((4.5 + k % 6, 1.5 + k // 6) for k in range(12))
    throw = [tumble(rests, (12, 3.5), 1, share) for share in SHARES]
    assert throw[-1] == [[*rest, 0] for rest in rests]
    assert np.abs(np.subtract(throw[0], throw[-1])[:, :2]).max() > 1
    for poses in throw:
        assert all(0 < x < 12 and 0 < y < 3.5 for x, y, _ in poses)
        assert min(math.dist(a[:2], b[:2]) for a, b in combinations(poses, 2)) > 0.3


@pytest.mark.parametrize("name", mostly_thorough(["clash", "tutorial"], ["clash"]))
def test_a_battle_that_is_watched_has_the_same_log_as_one_that_is_not(slot, monkeypatch, name):
    sides = ([unit("warrior", (x, 4), (x, 5.5), (x, 7), id=f"at {x}")] for x in (4, 10))
    played = (
        shipped(name) if name == "tutorial" else scenario(*sides, rounds=1, table={"width": 24, "depth": 12})
    )
    made = set()
    monkeypatch.setattr(
        "skirmish.ui.battle.animation.animator.Jostle", lambda *of: made.add("walk") or Jostle(*of)
    )
    monkeypatch.setattr(
        "skirmish.ui.battle.animation.tray.tumble", lambda *of: made.add("dice") or tumble(*of)
    )
    logs, used = [], []
    for speed in ("instant", "fast"):
        window = Window.on(played.begin(1), slot, ("rush", "rush"), (640, 360), speed=speed)
        made.clear()
        while not window.battle.result:
            window.frame(0.1)
        logs.append(list(window.battle.log))
        used.append(set(made))
    assert logs[0] == logs[1] and used == [set(), {"walk", "dice"}]
