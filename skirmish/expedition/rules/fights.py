"""A fight goes out as an encounter, and its outcome comes back into the party."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from skirmish.dice.streams import derive
from skirmish.expedition.goods import ANIMALS, LEADER_OF, ROLES, SOLDIERS, STORES, counted, one, sick, total
from skirmish.expedition.rules import harm, quick
from skirmish.expedition.rules.quick import Toll
from skirmish.expedition.state import Find, Option, Step
from skirmish.expedition.turn import CutShort, Turn, step
from skirmish.expedition.world import World

QUICK = "quick"
_REGIONS = {"jungle-mountain": "jungle", "jungle-swamp": "swamp", "lake": "swamp"}
_TITLES = {
    "charge": "A charge",
    "ambush": "An ambush",
    "river-ambush": "An ambush on the water",
    "camp-attack": "An attack on the camp",
    "animal": "An animal attacks",
}


def mustered(world: World, warriors: int) -> int:
    """A strong column brings out the neighbours too."""
    rules = world.tables.peoples
    return warriors + round(rules.rally * max(0, total(world.player.have, *SOLDIERS) - rules.rally_over))


def _people(have: Mapping[str, int]) -> dict[str, tuple[str, str]]:
    """Each follower's id, with the role and the holding that it stands for."""
    return {
        f"{item.replace(' ', '-')}-{number}": (role, item)
        for role in ROLES
        for item in (role, sick(role))
        for number in range(1, have.get(item, 0) + 1)
    }


def encounter(world: World, kind: str, foes: dict[str, Any]) -> dict[str, Any]:
    player, explorer, state = world.player, world.player.explorer, world.state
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
        },
        "followers": [
            {"id": id, "role": role, "condition": "fit" if item == role else "wounded"}
            for id, (role, item) in _people(player.have).items()
        ],
        "stores": {item: player.count(item) for item in STORES},
        "canoes": player.count("canoe"),
        "pack_animals": total(player.have, *ANIMALS),
        "opposition": foes,
    }


def strength_of(world: World, have: Mapping[str, int]) -> float:
    """How many warriors such a party meets at even odds."""
    followers = [{"role": role, "count": have.get(role, 0)} for role in ROLES]
    return quick.strength(world.tables.quick, encounter(world, "charge", {}) | {"followers": followers})


def match_for(world: World, have: Mapping[str, int]) -> str:
    return f"The party is a match for about {counted(round(strength_of(world, have)), 'warrior')}."


def _toll_of(turn: Turn, outcome: Mapping[str, Any]) -> Toll:
    fates: dict[str, Counter[str]] = {
        fate: Counter() for fate in ("fit", "wounded", "dead", "fled", "captured")
    }
    for id, (_, item) in _people(turn.player.have).items():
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
            "canoe": min(outcome.get("canoes_lost", 0), turn.player.count("canoe")),
            **harm.take(turn.player.have, outcome.get("pack_animals_lost", 0), ANIMALS),
        },
        sum(outcome["opposition"].get(fate, 0) for fate in quick.OUT_OF_ACTION),
    )


@step
def fight(turn: Turn, kind: str, foes: dict[str, Any], at_home: bool = False) -> None:
    """`at_home` is whether they are the people of this hex."""
    player, sent = turn.player, encounter(turn, kind, foes)
    who = one(foes["animal"]) if kind == "animal" else counted(foes["warriors"], "warrior")
    turn.tell(
        f"{_TITLES[kind]}: {who}{f' of {foes_name}' if (foes_name := foes.get('name')) and at_home else ''}.",
        "bad",
    )
    text = f"The party must fight {who}. {quick.outlook(turn.tables.quick, sent)}"
    seed = derive(turn.state.seed, "battle", turn.state.dice.draws) % 1_000_000
    answer = turn.ask(
        "fight", _TITLES[kind], text, [Option(QUICK, "Roll on the quick table")], encounter=sent, seed=seed
    )
    if answer == QUICK:
        toll = quick.roll(turn, sent)
    else:
        toll = _toll_of(turn, answer)
        player.luck -= answer["luck_spent"]
        turn.tell(
            f'Fought as a miniatures battle, under the rules "{answer["rules"]}". Luck spent: '
            f"{answer['luck_spent']}.",
            "detail",
        )
    turn.tell(
        f"{quick.verdict(sent, toll.winner).capitalize()}.",
        "good" if toll.winner == "expedition" else "bad",
        headline="After the fight",
    )
    _suffer(turn, toll)
    player.record(battles=player.career.battles + 1)
    turn.march.troubled = True
    if kind != "animal":
        story(turn, "battle", f"An account of a battle with {who}")
    if at_home and (people := turn.here.people):
        people.warriors -= people.warriors * min(toll.foes, foes["warriors"]) // foes["warriors"]
        people.beaten_by += [turn.state.turn] * (toll.winner == "expedition")
    if toll.explorer == "dead":
        harm.die("is killed in the fight")
    elif toll.explorer == "captured":
        raise CutShort(Step("capture"))
    elif toll.winner == "opposition" and kind != "animal":
        if at_home:
            turn.then("fall_back", start=player.at)
        turn.then("halt")


def _suffer(turn: Turn, toll: Toll) -> None:
    loyal = [
        item for leader in LEADER_OF.values() for item in (leader, sick(leader))
    ]  # [V] they never desert
    harm.lose(turn, toll.dead, "Killed")
    harm.sicken(turn, {item: count for item, count in toll.wounded.items() if item in ROLES}, "Wounded")
    harm.lose(turn, {item: count for item, count in toll.fled.items() if item not in loyal}, "Fled")
    harm.lose(turn, toll.captured, "Captured")
    harm.lose(turn, toll.goods, "Lost")
    if toll.explorer == "wounded":
        harm.sicken_explorer(turn, "is wounded")


def story(turn: Turn, kind: str, title: str) -> None:
    """[V] A journalist scores for the expedition's own battles and disasters, and never for a rival's."""
    id = f"{kind}:{turn.state.turn}:{turn.state.dice.draws}:{len(turn.state.journal)}"
    find = Find(id, turn.player.at, kind, title, turn.tables.points[kind])
    if turn.worth(find):
        turn.note(find)
        turn.tell(f"{title}: {turn.worth(find)} to publish.", "good")
