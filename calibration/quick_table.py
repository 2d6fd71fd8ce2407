"""Fits the expedition's quick table to automatic battles."""

from collections import Counter
from statistics import fmean

import numpy as np

from calibration.quick_battles import KINDS, TERRAINS, Document, Fought, battles
from calibration.rewriting import fitted_text, with_values
from calibration.stage import Refit, Run
from skirmish.expedition.goods import SOLDIERS
from skirmish.expedition.rules import quick
from skirmish.expedition.schema.quick import Quick, QuickResult
from skirmish.expedition.tables import standard_tables
from skirmish.files.toml_text import value_text

FILE = "quick-table.toml"
_HEADING = "[quick.results]\n"
_WINNERS = ("opposition", "draw", "expedition")
_LOSSES = ("soldiers", "others", "explorer")
_PULL = 4.0  # towards the old weights: the penalty on a squared change of logarithm
_OLD_COLUMN = 20  # how many battles the old column counts as
_SCALES = sorted((1.1**step for step in range(-15, 16)), key=lambda scale: abs(np.log(scale)))


def as_result(fight: Document, outcome: Document) -> dict[str, float]:
    """What one battle did, in the table's terms. A share of nobody is left out."""
    found = {winner: 100.0 if outcome["winner"] == winner else 0.0 for winner in _WINNERS}
    found |= {
        f"explorer {k}": 100.0 if outcome["fates"]["explorer"] == f else 0.0
        for k, f in enumerate(quick.EXPLORER_FATES)
    }
    for name, armed in (("soldiers", True), ("others", False)):
        fates = Counter(
            f
            for id, f in outcome["fates"].items()
            if id != "explorer" and (id.split("-")[0] in SOLDIERS) == armed
        )
        counts = (fates["dead"], fates["wounded"], fates["fled"] + fates["captured"])
        found |= {f"{name} {k}": 100 * count / fates.total() for k, count in enumerate(counts) if fates}
    foes = outcome["opposition"]
    found["foes"] = 100 * sum(foes[fate] for fate in quick.OUT_OF_ACTION) / sum(foes.values())
    found["stores"] = 100 * outcome["stores_lost"].get("rations", 0) / fight["stores"]["rations"]
    return found


def _shares(result: QuickResult) -> dict[str, float]:
    """In the terms of `as_result`."""
    found = {winner: 100.0 * (result.winner == winner) for winner in _WINNERS}
    found |= {f"{name} {k}": share for name in _LOSSES for k, share in enumerate(getattr(result, name))}
    return found | {"stores": result.stores, "foes": result.foes}


def expected(table: Quick, fight: Document) -> dict[str, float]:
    """The table's mean, in the terms of `as_result`."""
    rows = [_shares(result) for result in quick.column(table, fight)]
    found = {key: fmean(row[key] for row in rows) for key in rows[0]}
    for name, armed in (("soldiers", True), ("others", False)):
        count = sum(each["count"] for each in fight["followers"] if (each["role"] in SOLDIERS) == armed)
        for k in range(3):
            found[f"{name} {k}"] *= quick.in_reach(table, fight, armed, count) / max(1, count)
    return found


def losses(table: Quick, fights: list[Fought]) -> list[float]:
    """For each battle, the mean squared error of everything that the table predicts."""
    pairs = ((as_result(*battle), expected(table, battle[0])) for battle in fights)
    return [fmean(((real[key] - said[key]) / 100) ** 2 for key in real) for real, said in pairs]


def _merit(battle: Fought) -> float:
    """The result first, and then how many came through."""
    fates = list(battle[1]["fates"].values())
    return _WINNERS.index(battle[1]["winner"]) / 2 + (fates.count("fit") + fates.count("wounded") / 2) / len(
        fates
    )


def _weighted(old: Quick, fights: list[Fought]) -> Quick:
    """With the weights whose odds best predict a battle's merit, by a search of one weight at a time."""
    start = old.strength | dict(zip("23456", old.leadership, strict=True)) | old.country
    names, ours = list(start), len(start) - len(old.country)
    facts = np.zeros((len(fights), len(names)))
    for row, (fight, _) in zip(facts, fights, strict=True):
        given = {follower["role"]: follower["count"] for follower in fight["followers"]}
        given |= {str(fight["explorer"]["leadership"]): 1, fight["terrain"]: 1}
        row[:] = [given.get(name, 0) for name in names]
    warriors = np.array([fight["opposition"]["warriors"] for fight, _ in fights])
    kinds, merits = np.array([fight["kind"] for fight, _ in fights]), np.array(list(map(_merit, fights)))
    first = weights = np.maximum(list(start.values()), 0.04)  # a weight of 0 could never grow

    def misfit(weights: np.ndarray) -> float:
        odds = np.log(warriors * (facts[:, ours:] @ weights[ours:]) / (facts[:, :ours] @ weights[:ours]))
        curves = (np.polyfit(odds[kinds == k], merits[kinds == k], 3, full=True) for k in np.unique(kinds))
        return float(sum(curve[1].sum() for curve in curves) + _PULL * np.sum(np.log(weights / first) ** 2))

    for stride in (1.5, 1.2, 1.1, 1.05) * 6:
        for k in (k for k, name in enumerate(names) if name not in ("askari", "veldt")):
            tries = (weights * np.where(np.arange(len(names)) == k, by, 1) for by in (1, stride, 1 / stride))
            weights = min(tries, key=misfit)
    found = {name: round(float(weight), 1) for name, weight in zip(names, weights, strict=True)}
    update = {
        "strength": {role: found[role] for role in old.strength},
        "leadership": sorted((found[rating] for rating in "23456"), reverse=True),  # better is never worse
    }
    # Scaling every country moves all the odds at once, which takes far fewer battles than new columns do.
    countries = ({name: round(scale * found[name], 2) for name in TERRAINS} for scale in _SCALES)
    tables = (old.model_copy(update=update | {"country": country}) for country in countries)
    return min(tables, key=lambda table: sum(losses(table, fights)))


def _column(old: list[QuickResult], fights: list[Fought]) -> list[QuickResult]:
    """The battles from worst to best in six equal parts, each averaged with the old result."""
    ranked, rows = [as_result(*battle) for battle in sorted(fights, key=_merit)], []
    for face, result in enumerate(old):
        part = [ranked[k // 6] for k in range(face * len(ranked), (face + 1) * len(ranked))]
        means = {}
        for key, share in _shares(result).items():
            means[key] = round(fmean([share] * _OLD_COLUMN + [each[key] for each in part if key in each]))
        row: Document = {name: tuple(means[f"{name} {k}"] for k in range(3)) for name in _LOSSES}
        row |= {"stores": means["stores"], "foes": means["foes"]}
        rows.append(QuickResult(winner=max(_WINNERS, key=means.__getitem__), **row))
    return rows


def fit(old: Quick, fights: list[Fought]) -> Quick:
    table = _weighted(old, [battle for battle in fights if battle[0]["kind"] != "animal"])
    placed = dict[tuple[str, int], list[Fought]]()
    for battle in fights:
        placed.setdefault(quick.place(table, battle[0]), []).append(battle)
    results = {
        part: [_column(column, placed.get((part, k), [])) for k, column in enumerate(columns)]
        for part, columns in old.results.items()
    }
    return table.model_copy(update={"results": results})


def text_of(table: Quick) -> str:
    head = fitted_text(FILE).partition(_HEADING)[0]
    text = with_values(head, table.model_dump(include={"strength", "leadership", "country"})) + _HEADING
    for part, columns in table.results.items():
        bands = table.odds if part in KINDS else table.parties
        titles = [*(f"under {band:g}" for band in bands), f"{bands[-1]:g} or more"]
        text += f"{part} = [\n"
        for title, column in zip(titles, columns, strict=True):
            rows = "".join(f"    {value_text(result.model_dump())},\n" for result in column)
            text += f"  [  # {title}\n{rows}  ],\n"
        text += "]\n"
    return text


def refit(run: Run) -> Refit:
    old = standard_tables().quick
    new, trial = fit(old, battles(run, run.fit_seeds)), battles(run, run.trial_seeds)
    return Refit(text_of(new), losses(old, trial), losses(new, trial))
