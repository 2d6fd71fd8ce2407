"""A party in the middle of the blank map, and dice that fall as a test says."""

from functools import cache

from skirmish.expedition import hexes
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.rules.fellowship import bring_forward
from skirmish.expedition.schema.decks import Disaster, TerrainCard
from skirmish.expedition.state import Explorer, Hex, MonthInProgress, People
from skirmish.expedition.steps import KINDS
from skirmish.expedition.tables import changed_tables, standard_tables
from skirmish.expedition.umpire import CutShort, Umpire

HERE = hexes.at((24, 6))
PLAIN = {"events": [], "companions": {"at_first": 0, "at_least": 0}}
NE, E, SE, SW, W, NW = hexes.around(HERE)


class Script:
    """Each item is a roll, or the card or thing that is picked. None may be missing, or left over."""

    def __init__(self, *items):
        self.items, self.draws = items, 0

    def _next(self):
        assert self.draws < len(self.items), "one roll too many"
        self.draws += 1
        return self.items[self.draws - 1]

    def roll(self, dice):
        item = self._next()
        faces = (item,) if isinstance(item, int) else item
        assert isinstance(faces, tuple) and len(faces) == dice, (item, dice)
        return faces

    def choice(self, options):
        item = self._next()
        return options[item] if isinstance(item, int) else item

    def uniform(self):
        return 0.5


def explorer(sex="gentleman", speciality="explorer", leadership=4, name="Ashby", **talents):
    return Explorer(name, sex, speciality, leadership, talents)


@cache
def uneventful():
    return changed_tables(PLAIN)


def party(who=None, terrain="veldt", tables=None, rivals=0, length=3, **have):
    """With no month under way, events or companions. In `have`, sick_bearer stands for "sick bearer"."""
    explorers = [who or explorer(), *(explorer(name=f"Rival {k}") for k in range(rivals))]
    in_force = changed_tables(PLAIN | tables) if tables else uneventful()
    game = Campaign.begin(explorers, 1, length, in_force, {"name": "Standard"})
    game.sail("Zanzibar")
    game.chart.hexes[HERE] = Hex(terrain, entered=True)
    game.player.trail.append(HERE)
    Umpire(game, {}, "never").tell("Outfitted.", changes={k.replace("_", " "): n for k, n in have.items()})
    return game


def marching(game, pace="normal", means="foot", points=2):
    game.player.march = MonthInProgress(pace, means, points, points)
    return game


def neighbours(game, warriors=12, at=HERE, name="Kasenga", **more):
    game.chart.hexes.setdefault(at, Hex("veldt", entered=True)).people = People(name, warriors, **more)
    return game


def do(game, name, *script, answers=None, **facts):
    """Runs one step, with no offers of Luck. Gives the steps that it would lead to."""
    if game.player.where == "africa" and not game.player.march:
        marching(game)
    game.state.dice, umpire = Script(*script), Umpire(game, answers or {}, "never")
    try:
        KINDS[name](**facts).run(umpire)
    except CutShort as cut:
        umpire.next = cut.steps
    assert game.state.dice.draws == len(script), "a roll was not used"
    return umpire.next


def begin(game, name, *script, **facts):
    """Runs a step through the campaign, so that it may stop to ask."""
    game.state.dice = Script(*script)
    game._do(KINDS[name](**facts))


def names(steps):
    return [step.tag for step in steps]


def card(terrain="veldt", **parts):
    return TerrainCard(terrain=terrain, **parts)


def disaster(effect, **parts):
    return Disaster(text="Trouble.", effect=effect, **parts)


def held(game):
    return {item: count for item, count in game.player.have.items() if count and item != "money"}


def with_companions(game):
    game.tables = game.tables.model_copy(update={"companions": standard_tables().companions})
    bring_forward(Umpire(game, {}, "never"), setting_out=True)
    return game
