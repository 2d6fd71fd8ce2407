"""A crowded little battle in which every rule soon comes up."""

from skirmish.ai.players import Player
from tests.staging import patch, scenario, unit

TERRAIN = [
    patch("jungle", 9, 0, 15, 7),
    patch("scrub", 14, 11, 24, 20),
    patch("rocks", 8, 12, 11, 14),
    patch("hut", 11, 8, 13, 10),
    patch("river", 16, -1, 17.5, 9),
    patch("ford", 16, 3, 17.5, 6),
]


def melee(**rules):
    west = [unit("hero"), unit("guard"), unit("askari", figures=5), unit("bearer", figures=4), unit("doctor")]
    east = [
        unit("chief", blind=True),
        unit("warrior", figures=7, blind=True),
        unit("levy", figures=3, hidden=True),
        unit("lion"),
        unit("hippo"),
        unit("warrior", figures=4, id="late", reserve=True),
        unit("levy", (16.7, 1), (16.7, 2), id="paddlers", afloat=True),
        unit("askari", figures=3, id="turncoats"),
        unit("guard", figures=1, id="champion"),
    ]
    more = {
        "table": {"width": 24, "depth": 20},
        "objectives": [{"at": [12, 12]}],
        "rounds": 5,
        "surprise": {"side": "West", "stealth": 5},
    }
    sides = {
        "west_side": {"goal": {"kind": "break-through", "edge": "east", "share": 0.7}, "luck": 2},
        "east_side": {"goal": "hold", "decoys": 2, "most_figures": 20},
    }
    return scenario(west, east, TERRAIN, rules or None, **sides, **more)


def seated(battle, levels):
    return [Player.seated(level, battle.seed, side) for side, level in enumerate(levels)]


def next_action(battle, players):
    return players[battle.decision.side].choose(battle.view(battle.decision.side))
