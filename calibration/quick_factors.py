"""Fits what the quick table multiplies the odds by: a people's way of fighting, a rescue, and experience."""

import math
from statistics import fmean

from calibration.quick_battles import Document, Fought, battles, encounter
from calibration.rewriting import fitted_text, with_values
from calibration.stage import Refit, Run
from skirmish.expedition.rules import quick
from skirmish.expedition.schema.quick import Quick
from skirmish.expedition.tables import standard_tables

FILE = "quick-factors.toml"
WAYS = ("spears", "bows", "javelins", "muskets", "regiments")
SORTS = (*WAYS, "rescue", "for_a_die")
_FACTORS = [round(0.4 + 0.05 * step, 2) for step in range(50)]
_PULL = 3.0  # towards the old factor: the penalty on a squared change of logarithm


def of_a_sort(seed: int) -> Document:
    fights = (encounter(seed * 100 + attempt) for attempt in range(100))
    fight: Document = next(fight for fight in fights if fight["kind"] != "animal") | {"id": str(seed)}
    if (sort := _sort_of(fight)) in WAYS:
        return fight | {"opposition": fight["opposition"] | {"way": sort}}
    if sort == "rescue":
        soldiers = [each for each in fight["followers"] if each["role"] not in ("bearer", "chief")]
        return fight | {"kind": sort, "followers": [*soldiers, {"role": "bearer", "count": 4, "held": True}]}
    changes = {"attributes": {("rs", "ag", "s")[seed // len(SORTS) % 3]: 1}}  # everyone has one die more
    return fight | {"followers": [each | changes for each in fight["followers"]]}


def _sort_of(fight: Document) -> str:
    return SORTS[int(fight["id"]) % len(SORTS)]


def losses(table: Quick, fights: list[Fought]) -> list[float]:
    """For each battle, the squared error of the table's chance that the party wins."""
    chances = (fmean(row.winner == "expedition" for row in quick.column(table, f)) for f, _ in fights)
    return [(c - (o["winner"] == "expedition")) ** 2 for c, (_, o) in zip(chances, fights, strict=True)]


def _with_best(table: Quick, sort: str, fights: list[Fought]) -> Quick:
    updates: dict[float, Document]
    if sort in WAYS:
        old, updates = table.ways[sort], {f: {"ways": table.ways | {sort: f}} for f in _FACTORS}
    elif sort == "rescue":
        old, updates = table.rescue, {f: {sort: f} for f in _FACTORS}
    else:
        old, updates = 1 + table.for_a_die, {f: {sort: round(f - 1, 2)} for f in _FACTORS if 1 <= f <= 2}
    tables = {factor: table.model_copy(update=update) for factor, update in updates.items()}
    return tables[min(tables, key=lambda f: sum(losses(tables[f], fights)) + _PULL * math.log(f / old) ** 2)]


def fit(table: Quick, fights: list[Fought]) -> Quick:
    for sort in SORTS:
        table = _with_best(table, sort, [battle for battle in fights if _sort_of(battle[0]) == sort])
    return table


def refit(run: Run) -> Refit:
    old = standard_tables().quick
    new, trial = fit(old, battles(run, run.fit_seeds, of_a_sort)), battles(run, run.trial_seeds, of_a_sort)
    text = with_values(fitted_text(FILE), new.model_dump(include={"ways", "rescue", "for_a_die"}))
    return Refit(text, losses(old, trial), losses(new, trial))
