"""A fight goes out as an encounter, and its outcome comes back into the party."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from skirmish.dice.streams import derive
from skirmish.expedition.goods import ANIMALS, LEADER_OF, ROLES, SOLDIERS, STORES, amount_of, one, sick, total
from skirmish.expedition.rules import harm, quick
from skirmish.expedition.rules.careers import Capture
from skirmish.expedition.rules.finds import note_story
from skirmish.expedition.rules.month import Halt
from skirmish.expedition.rules.quick import Toll
from skirmish.expedition.state import Option
from skirmish.expedition.steps import Step
from skirmish.expedition.umpire import CutShort, Umpire
from skirmish.expedition.world import World

FightKind = Literal["charge", "ambush", "river-ambush", "camp-attack", "animal"]
QUICK = "quick"
_REGIONS = {"jungle-mountain": "jungle", "jungle-swamp": "swamp", "lake": "swamp"}
_TITLES = {
    "charge": "A charge",
    "ambush": "An ambush",
    "river-ambush": "An ambush on the water",
    "camp-attack": "An attack on the camp",
    "animal": "An animal attacks",
}


@dataclass(frozen=True)
class Foes:
    """Warriors, or else an animal."""

    name: str = ""
    warriors: int = 0
    animal: str = ""


def mustered(world: World, warriors: int) -> int:
    """A strong column brings out the neighbours too."""
    rules = world.tables.peoples
    return warriors + round(rules.rally * max(0, total(world.player.have, *SOLDIERS) - rules.rally_over))


def _followers(have: Mapping[str, int]) -> dict[str, tuple[str, str]]:
    """Each follower's id, with the role and the holding that it stands for."""
    return {
        f"{item.replace(' ', '-')}-{number}": (role, item)
        for role in ROLES
        for item in (role, sick(role))
        for number in range(1, have.get(item, 0) + 1)
    }


def encounter(world: World, kind: FightKind, foes: Foes) -> dict[str, Any]:
    player, explorer, state = world.player, world.player.explorer, world.state
    riding = {"mounted": True} if player.march and player.march.in_the_saddle else {}
    return {
        "format": "skirmish-encounter",
        "version": 1,
        "id": (
            f"expedition {state.seed}, player {state.turn + 1}, month {player.month + 1}, "
            f"die {state.dice.draws}"
        ),
        "kind": kind,
        "terrain": _REGIONS.get(world.here.terrain, world.here.terrain),
        "river": world.has_river(player.at) or world.here.terrain == "lake",
        "explorer": {
            "id": "explorer",
            "name": explorer.name,
            "sex": explorer.sex,
            "speciality": explorer.speciality,
            "leadership": explorer.leadership,
            "talents": explorer.talents | {"luck": player.luck, "know": player.know},
            "condition": "wounded" if player.sick else "fit",
            **riding,
        },
        "followers": [
            {"id": id, "role": role, "condition": "fit" if item == role else "wounded", **riding}
            for id, (role, item) in _followers(player.have).items()
        ],
        "stores": {item: player.count(item) for item in STORES},
        "canoes": player.count("canoe"),
        "pack_animals": total(player.have, *ANIMALS),
        "opposition": {key: value for key, value in asdict(foes).items() if value},
    }


def strength_of(world: World, have: Mapping[str, int]) -> float:
    """How many warriors such a party meets at even odds."""
    followers = [{"role": role, "count": have.get(role, 0)} for role in ROLES]
    return quick.strength(world.tables.quick, encounter(world, "charge", Foes()) | {"followers": followers})


def match_for(world: World, have: Mapping[str, int]) -> str:
    return f"The party is a match for about {amount_of(round(strength_of(world, have)), 'warrior')}."


def _toll_of(umpire: Umpire, outcome: Mapping[str, Any]) -> Toll:
    fates = defaultdict[str, Counter[str]](Counter)
    for id, (_, item) in _followers(umpire.player.have).items():
        fates[outcome["fates"][id]][item] += 1
    return Toll(
        outcome["winner"],
        outcome["fates"]["explorer"],
        fates["dead"],
        fates["wounded"],
        fates["fled"],
        fates["captured"],
        {
            **outcome["stores_lost"],
            "canoe": min(outcome.get("canoes_lost", 0), umpire.player.count("canoe")),
            **harm.take(umpire.player.have, outcome.get("pack_animals_lost", 0), ANIMALS),
        },
        sum(outcome["opposition"].get(fate, 0) for fate in quick.OUT_OF_ACTION),
    )


class Fight(Step, tag="fight"):
    kind: FightKind
    foes: Foes
    at_home: bool = False  # whether they are the people of this hex

    def run(self, umpire: Umpire) -> None:
        kind, foes = self.kind, self.foes
        player, sent = umpire.player, encounter(umpire, kind, foes)
        who = one(foes.animal) if kind == "animal" else amount_of(foes.warriors, "warrior")
        title, home = _TITLES[kind], f" of {foes.name}" if foes.name and self.at_home else ""
        umpire.tell(f"{title}: {who}{home}.", "bad")
        text = f"The party must fight {who}. {quick.outlook(umpire.tables.quick, sent)}"
        seed = derive(umpire.state.seed, "battle", umpire.state.dice.draws) % 1_000_000
        options = [Option(QUICK, "Roll on the quick table")]
        answer = umpire.ask("fight", title, text, options, encounter=sent, seed=seed)
        if answer == QUICK:
            toll = quick.roll(umpire, sent)
        else:
            toll = _toll_of(umpire, answer)
            player.luck -= answer["luck_spent"]
            text = f'Fought as a miniatures battle, under the rules "{answer["rules"]}".'
            umpire.tell(f"{text} Luck spent: {answer['luck_spent']}.", "detail")
        won, verdict = toll.winner == "expedition", quick.verdict(sent, toll.winner)
        umpire.tell(f"{verdict.capitalize()}.", "good" if won else "bad", headline="After the fight")
        _suffer(umpire, toll)
        player.amend_career(battles=player.career.battles + 1)
        umpire.march.troubled = True
        if kind != "animal":
            note_story(umpire, "battle", f"An account of a battle with {who}")
        if self.at_home and (people := umpire.here.people):
            people.warriors -= people.warriors * min(toll.foes, foes.warriors) // foes.warriors
            if won:
                people.beaten_by.append(umpire.state.turn)
        if toll.explorer == "dead":
            harm.die("is killed in the fight")
        elif toll.explorer == "captured":
            raise CutShort(Capture())
        elif toll.winner == "opposition" and kind != "animal":
            if self.at_home:
                umpire.then(FallBack(start=player.at))
            umpire.then(Halt())


def _suffer(umpire: Umpire, toll: Toll) -> None:
    loyal = [*LEADER_OF.values(), *map(sick, LEADER_OF.values())]  # [V] they never desert
    harm.lose(umpire, toll.dead, "Killed")
    harm.sicken(umpire, {item: count for item, count in toll.wounded.items() if item in ROLES}, "Wounded")
    harm.lose(umpire, {item: count for item, count in toll.fled.items() if item not in loyal}, "Fled")
    harm.lose(umpire, toll.captured, "Captured")
    harm.lose(umpire, toll.goods, "Lost")
    if toll.explorer == "wounded":
        harm.sicken_explorer(umpire, "is wounded")


class FallBack(Step, tag="fall_back"):
    start: int

    def run(self, umpire: Umpire) -> None:
        player = umpire.player
        if player.at == self.start and len(player.trail) > 1 and player.trail[-2] in umpire.chart.hexes:
            player.trail.append(player.trail[-2])
            umpire.tell("The party goes back the way that it came.")
