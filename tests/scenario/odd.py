"""Odd scenarios, and all that must work for one that `check` passes.

For a long search: python -m tests.scenario.odd FIRST_SEED LAST_SEED
"""

import math
import os
import sys
import tempfile
import traceback
from itertools import pairwise
from pathlib import Path
from random import Random
from unittest.mock import patch

from skirmish.ai.levels import LEVELS
from skirmish.ai.players import Player, play_out
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.goals import all_goals
from skirmish.battle.records.accounts import account_of, log_of
from skirmish.draw.terrain.table_art import TableArt
from skirmish.reports.battle_report import report_page
from skirmish.reports.setup_sheet import setup_page
from skirmish.rules.files import changed_rules
from skirmish.rules.ruleset import TERRAIN_KINDS
from skirmish.scenario.problems import examine
from skirmish.table.layout import EDGES, PIECE_LOOKS, REGIONS
from skirmish.table.paths import between
from skirmish.ui.matches.match import Match
from skirmish.ui.matches.replay_screen import ReplayScreen
from tests.ui.window import Window

_SHIPPED = ("askari", "warrior", "elephant", "sergeant", "bearer", "lion", "crocodile", "maxim-gun")
_WEAPONS = ([], ["spear"], ["rifle"], ["revolver", "sword"])


def _box(x0, y0, x1, y1):
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]


class _Author:
    """Writes what nobody should, though the format allows it."""

    def __init__(self, chance, largest):
        self.chance, self.pick = chance, chance.choice
        self.width, self.depth = (self.pick([6, 6.3, 9, 12, 17.5, 24, largest]) for _ in range(2))
        self.lane = None  # the middle of a gap between two walls

    def now_and_then(self, share):
        return self.chance.random() < share

    def along(self, span):
        return self.pick(
            [0, span, 0.5, span - 0.5, *(round(self.chance.uniform(0, span), 2) for _ in range(6))]
        )

    def place(self):
        return [self.along(self.width), self.along(self.depth)]

    def stand(self):
        x, y = (round(self.chance.uniform(0.5, span - 0.5), 2) for span in (self.width, self.depth))
        return [x, self.lane or y]

    def outline(self):
        (x, y), width, depth = self.place(), self.width, self.depth
        thin, size = self.pick([0.0001, 0.01, 0.2]), self.pick([0.05, 1, 2, 4, 8])
        beyond = self.pick([0, 0.5, 1, 1.001, 2, 10, 400])
        angles = sorted(self.chance.uniform(0, math.tau) for _ in range(self.pick([3, 5, 12])))
        return self.pick(
            [
                _box(x - size, y - size, x + size, y + size),
                _box(x, y, x + size, y + size),
                _box(x, -3, x + thin, depth + 3),
                _box(x, depth + beyond, x + size, depth + beyond + size),
                _box(-beyond - size, y, -beyond, y + size),
                _box(-beyond, -beyond, width + beyond, depth + beyond),
                [[x, y], [x + size, y + size], [x + size, y + size + thin]],
                [[x, y], [1000, -1000], [1000, -1000 + size]],
                [[x + size * math.cos(a), y + size * math.sin(a)] for a in angles],
            ]
        )

    def piece(self, kind):
        piece = {"kind": kind, "outline": self.outline()}
        if kind == "hill":
            piece["level"] = self.pick([1, 2, 3])
        if kind == "building":
            (x, y), size = self.stand(), self.pick([1, 1.5, 3, 8])
            if self.now_and_then(0.8):  # most odd outlines have no room in them
                piece["outline"] = _box(x - size, y - size, x + size, y + size)
            walls = self.chance.sample(list(pairwise(piece["outline"])), self.pick([1, 2]))
            piece["doors"] = [list(between(a, b, self.pick([0.5, 0.5, 0.3]))) for a, b in walls]
        return piece | ({"look": self.pick(PIECE_LOOKS)} if self.now_and_then(0.15) else {})

    def terrain(self):
        kinds = [*TERRAIN_KINDS, *["hill", "building"] * 4]
        pieces = [self.piece(self.pick(kinds)) for _ in range(self.pick([0, 1, 2, 4, 7]))]
        if self.now_and_then(0.35):  # room for a marker, but not for all that is under it
            self.lane, half, kind = self.depth / 2, self.pick([0.5, 0.75, 1.2]), self.pick(["cliff", "lake"])
            pieces.append({"kind": kind, "outline": _box(0, 0, self.width, self.lane - half)})
            pieces.append({"kind": kind, "outline": _box(0, self.lane + half, self.width, self.depth)})
        return pieces

    def profile(self):
        return {
            "kind": self.pick(["character", "regular", "irregular"]),
            "ap": self.pick([1, 6, 8, 30]),
            **{key: self.pick([1, 3, 3, 5, 40]) for key in ("s", "ag", "m", "rs")},
            "base": self.pick([0.25, 1, 1, 2.5, 6]),
            "weapons": self.pick(_WEAPONS),
            "traits": self.pick([[], [], ["amphibious"], ["bodyguard"], ["animal"], ["canoe"], ["fearsome"]]),
        }

    def unit(self, id, profiles):
        name = self.pick([*profiles, *profiles, *_SHIPPED])
        unit = {"id": id, "profile": name}
        if name in ("askari", "warrior", "bearer") or profiles.get(name, {}).get("kind", "").endswith(
            "regular"
        ):
            unit["figures"] = self.pick([1, 2, 5, 10])
        alone = {"at": [self.stand()], "figures": 1}
        return unit | self.pick(
            [
                {},
                {},
                {},
                {"hidden": True},
                {"blind": True},
                {"blind": True, "at": alone["at"]},
                {"blind": True, "at": alone["at"]},
                alone,
                alone | {"captive": True},
                {"afloat": True},
                {"reserve": True},
                {"arrives": 2, "arrives_by": self.pick(EDGES)},
            ]
        )

    def side(self, name, profiles):
        side = {
            "name": name,
            "edge": self.pick(EDGES if self.now_and_then(0.4) else ["west" if name == "A" else "east"]),
            "units": [self.unit(f"{name.lower()}{k}", profiles) for k in range(self.pick([1, 1, 2, 3, 4]))],
        }
        extras = {
            "deploy": [self.outline() for _ in range(self.pick([1, 2]))],
            "luck": 3,
            "most_figures": 1,
            "decoys": 2,
            "decoys_at": [self.stand()],
            "scouted": [self.stand(), self.stand()],
        }
        return side | {key: value for key, value in extras.items() if self.now_and_then(0.2)}

    def goal(self, kind, side, enemy, objectives):
        goal = {"kind": kind}
        if kind in ("hold", "raid"):
            within = self.pick([0.01, 3, 240])
            objectives.append({"at": self.place(), "within": within, "stores": kind == "raid"})
        elif kind in ("escort", "hunt"):
            goal["units"] = [self.pick((side if kind == "escort" else enemy)["units"])["id"]]
        elif kind == "cross":
            goal["area"] = self.outline()
        elif kind == "rescue":
            captive = {"id": f"held-{side['name']}", "profile": "guide", "captive": True}
            side["units"].append(captive | {"at": [self.stand()]})
        return goal

    def document(self, goal):
        terrain, profiles, objectives = self.terrain(), {"p": self.profile(), "q": self.profile()}, []
        one, other = (self.side(name, profiles) for name in "AB")
        one["goal"] = self.goal(goal, one, other, objectives)
        other["goal"] = self.goal(self.pick(["defeat", self.pick(list(all_goals()))]), other, one, objectives)
        extras = {"surprise": {"side": self.pick("AB"), "stealth": self.pick([1, 9])}, "stalemate": "B"}
        return {
            "rounds": self.pick([1, 2, 4]),
            "table": {"width": self.width, "depth": self.depth, "region": self.pick(REGIONS)},
            "terrain": terrain,
            "profiles": profiles,
            "objectives": objectives,
            "sides": [one, other],
        } | {key: value for key, value in extras.items() if self.now_and_then(0.25)}


def odd_scenario(seed, largest=24):
    """The first of a seed's documents that passes. The seeds take the goals in turn."""
    chance, goals = Random(seed), list(all_goals())
    rules = changed_rules({"round": {"initiative": "order"}} if seed % 7 == 6 else {})
    while True:
        document = _Author(chance, largest).document(goals[seed % len(goals)])
        if scenario := examine(document, rules).scenario:
            return document, scenario


def story(battle, side):
    return log_of(LocalSeat(battle, side))


def play_with_every_level(scenario, seed):
    battles = []
    for pair in zip(LEVELS, (*LEVELS[1:], LEVELS[0]), strict=True):
        play_out(battle := scenario.begin(seed), pair)
        for side in (0, 1):
            assert any(line.startswith(("Victory for", "A draw")) for line in story(battle, side))
        battles.append(battle)
    return battles


def paint(scenario, battles):
    """The pages go without the table's picture, which is painted once, and small, to save time."""
    layout = scenario.terms.layout
    assert TableArt(layout).picture(3).size == (round(3 * layout.width), round(3 * layout.depth))
    with patch("skirmish.reports.maps.BattleMap.picture", lambda _: ""):
        assert "<svg" in setup_page(scenario)
        assert all("<svg" in report_page(account_of(battle, [side])) for battle in battles for side in (0, 1))


def play_in_the_window(scenario, seed, slot, size=(640, 360)):
    """One side is a person's, who points at things and takes hints. Then it is replayed from its file."""
    chance, side = Random(seed), seed // 10 % 2
    seats = ("veteran", "human") if side else ("human", "veteran")
    window = Window.on(scenario.begin(seed), slot, seats, size, speed="fast")
    screen, person = window.screen, Player.seated(chance.choice(["random", "veteran"]), seed, side)
    while window.battle.decision or screen.animator.playing:
        assert window.app.running
        window.app.open(None)
        window.frame(2.0)
        if screen.live:
            window.point(window.pixel(chance.choice(_places(window.battle)))).key("i")
        if screen.live and window.battle.decision:
            screen.host.seat(side).submit(person.choose(window.battle.view(side)))
    window.until(lambda: window.has("Leave"))
    saved = Match.load(slot)
    assert saved.battle.result == window.battle.result
    window.app.show(
        ReplayScreen(window.app, saved.account(), TableArt(scenario.terms.layout), window.app.quit)
    )
    window.frame().key("end").screen.close()


def _places(battle):
    return [battle.terms.layout.centre, *(at for unit in battle.state.units.values() for at in unit.places)]


def _search(seeds, folder):
    failures = 0
    for seed in seeds:
        try:
            _, scenario = odd_scenario(seed, 240 if seed % 13 == 12 else 36)
            paint(scenario, play_with_every_level(scenario, seed))
            if seed % 3 == 0:
                play_in_the_window(scenario, seed, folder / f"battle-{seed}.json")
        except Exception:
            failures += 1
            print(f"Seed {seed}: {traceback.format_exc()}", flush=True)
        if seed % 25 == 24 or seed == seeds[-1]:
            print(f"{failures} of {seed - seeds[0] + 1} failed.", flush=True)
    return failures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SKIRMISH_HOME=home, SDL_NO_SIGNAL_HANDLERS="1")
        sys.exit(bool(_search(range(int(sys.argv[1]), int(sys.argv[2]) + 1), Path(home))))
