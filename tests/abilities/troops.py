"""A fight whose first unit has whatever is being tested."""

from skirmish.ai.players import Player
from skirmish.battle.odds.forecast import forecast
from tests.staging import ARMIES, Fight, file_of, unit


def spears(x=24, y=10, count=6, **more):
    return unit("warrior", *file_of(x, y, count, 1.1), **more)


def fight_with(weapon=(), own=(), like="hero", at=((10, 10),), friends=(), foes=None, profile=(), **more):
    """`weapon` are abilities of the gun of the unit `ours`, and `own` are its own."""
    gun = {"range": 24, "damage": 5, "points": 10, "abilities": list(weapon)}
    ours = ARMIES["profiles"][like] | {"weapons": ["gun", "spear"], "abilities": list(own), **dict(profile)}
    armies = {"weapons": ARMIES["weapons"] | {"gun": gun}, "profiles": ARMIES["profiles"] | {"ours": ours}}
    return Fight([unit("ours", *at), *friends], foes or [spears()], **armies | more)


def odds(fight, action):
    return forecast(fight.state, fight.plan(action))


def veteran(fight, name):
    """The actions of one whole activation, with real dice."""
    player, taken = Player.seated("veteran", 1, 0), []
    fight.activate(name)
    while fight.state.activation and (decision := fight.battle.decision):
        fight.battle.apply(action := player.choose(fight.battle.view(decision.side)))
        taken += [action] * (decision.kind == "act")
    return taken


def tags(actions):
    return [action.tag for action in actions]
