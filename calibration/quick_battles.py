"""Automatic battles of the sorts that an expedition meets, to fit the quick table to and to check it by."""

from collections.abc import Callable
from typing import Any

from calibration.stage import Run
from skirmish import api
from skirmish.dice.streams import Stream, derive

Document = dict[str, Any]
Fought = tuple[Document, Document]  # an encounter and its outcome
KINDS = ("charge", "ambush", "camp-attack", "river-ambush")
ANIMALS = ("lion", "elephant", "buffalo", "hippo", "crocodile")
TERRAINS = ("veldt", "jungle", "swamp", "desert", "mountain")


def encounter(seed: int) -> Document:
    """With no Luck and no Soldier, since the table gives those their own rolls."""
    dice = Stream(derive(seed, "quick table"))
    soldiers = round(dice.uniform(0, 1) ** 1.2 * 20)
    heads = {"askari": soldiers, "bearer": round(dice.uniform(0, 6 + 2 * soldiers))}
    for role in ("arab", "boer", "mercenary"):
        if dice.uniform() < 0.2:
            heads[role] = round(dice.uniform(0, heads["askari"]))
            heads["askari"] -= heads[role]
    heads["sergeant"] = int(heads["askari"] >= 4 and dice.uniform() < 0.6)
    heads["chief"] = int(heads["bearer"] >= 4 and dice.uniform() < 0.6)
    heads["guide"] = int(dice.uniform() < 0.6)
    kind = dice.choice((*KINDS, *KINDS, "animal", "animal", "animal"))
    warriors = max(4, min(70, round((soldiers + 6) * 2 ** dice.uniform(-1.6, 1.9))))
    return {
        "format": "skirmish-encounter",
        "version": 1,
        "id": str(seed),
        "kind": kind,
        "terrain": dice.choice(TERRAINS),
        "river": dice.uniform() < 0.4,
        "explorer": {"leadership": dice.choice((2, 3, 4, 5, 6))},
        "followers": [{"role": role, "count": count} for role, count in heads.items() if count],
        "stores": {"rations": 1000},
        "opposition": {"animal": dice.choice(ANIMALS)} if kind == "animal" else {"warriors": warriors},
    }


def fought(fight: Document) -> Document:
    return dict(api.resolve(fight, seed=int(fight["id"])))


def battles(run: Run, seeds: range, make: Callable[[int], Document] = encounter) -> list[Fought]:
    fights = [make(seed) for seed in seeds]
    return list(zip(fights, run.results(fought, [(fight,) for fight in fights]), strict=True))
