"""Fits the expedition's quick table to automatic battles, or checks it against fresh ones."""

import argparse
from collections import Counter
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.quick_battles import ANIMALS, KINDS, TERRAINS, Document, battles
from skirmish.expedition.goods import SOLDIERS
from skirmish.expedition.rules import quick
from skirmish.expedition.tables import Quick, standard_tables
from skirmish.files.folders import shipped
from skirmish.files.toml_text import line, value_text

_Battle = tuple[Document, Document]
_FRESH = 1_000_000
_WINNERS = ("opposition", "draw", "expedition")
_HEAD = """# The Charge and Ambush table. [H]
# benchmarks/quick_table.py fitted it to {count:,} automatic battles.

[quick]
# A party's strength, in askaris: each fit follower's, and the explorer's for leadership 2 to 6.
{strength}
{leadership}
# The odds are the warriors, times this, over that strength. They give the column.
{country}
# benchmarks/quick_factors.py fitted these, which multiply the odds too. A rescue is rolled as a charge.
{ways}
{rescue}
# The share by which each die that experience has added makes a person stronger.
{for_a_die}
{odds}
# Against an animal, the strength alone gives the column.
{parties}
# An animal does a larger party no more harm than one of this size.
{soldiers_in_reach}
{others_in_reach}

# Each column has a result for a d6 of 1 to 6. All are percentages. `soldiers` and `others` are
# [dead, wounded, fled or captured], `explorer` is the chance to be [dead, captured, wounded],
# and `foes` are those out of action.
[quick.results]
"""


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


def _merit(battle: _Battle) -> float:
    """The result first, and then how many came through."""
    fates = list(battle[1]["fates"].values())
    return _WINNERS.index(battle[1]["winner"]) / 2 + (fates.count("fit") + fates.count("wounded") / 2) / len(
        fates
    )


def _weights(fights: list[_Battle]) -> dict[str, float]:
    """Those with which the odds best foretell a battle's merit, by a search one weight at a time."""
    roles, merits = (*SOLDIERS, "guide", "bearer"), np.array([_merit(battle) for battle in fights])
    names = [*roles, *"23456", *TERRAINS]
    facts = np.zeros((len(fights), len(names)))
    for row, (fight, _) in zip(facts, fights, strict=True):
        given = {follower["role"]: follower["count"] for follower in fight["followers"]}
        row[:] = [
            (given | {str(fight["explorer"]["leadership"]): 1, fight["terrain"]: 1}).get(name, 0)
            for name in names
        ]
    warriors = np.array([fight["opposition"]["warriors"] for fight, _ in fights])
    kinds, ours = np.array([fight["kind"] for fight, _ in fights]), len(roles) + 5

    def misfit(weights: np.ndarray) -> float:
        odds = np.log(warriors * (facts[:, ours:] @ weights[ours:]) / (facts[:, :ours] @ weights[:ours]))
        return sum(
            np.polyfit(odds[kinds == kind], merits[kinds == kind], 3, full=True)[1][0] for kind in KINDS
        )

    weights = np.array(
        [5.0 if name.isdigit() or name == "sergeant" else 0.1 if name == "bearer" else 1.0 for name in names]
    )
    for stride in (1.5, 1.2, 1.1, 1.05) * 6:
        for k in (k for k, name in enumerate(names) if name not in ("askari", "veldt")):
            weights = min(
                (weights * np.where(np.arange(len(names)) == k, by, 1) for by in (1, stride, 1 / stride)),
                key=misfit,
            )
    return {name: round(float(weight), 1) for name, weight in zip(names, weights, strict=True)}


def _column(fights: list[_Battle]) -> list[Document]:
    """The battles from worst to best, in six equal parts."""
    ranked, rows = [as_result(*battle) for battle in sorted(fights, key=_merit)], []
    for part in np.array_split(np.array(ranked), 6):
        means = {key: round(mean([r[key] for r in part if key in r] or [0])) for key in set().union(*ranked)}
        row: Document = {"winner": max(_WINNERS, key=means.__getitem__)}
        row |= {name: [means[f"{name} {k}"] for k in range(3)] for name in ("soldiers", "others", "explorer")}
        rows.append(row | {"stores": means["stores"], "foes": means["foes"]})
    return rows


def fit(fights: list[_Battle]) -> str:
    weights = _weights([battle for battle in fights if battle[0]["kind"] != "animal"])
    rules = {
        "strength": {role: weights[role] for role in (*SOLDIERS, "guide", "bearer")},
        "leadership": sorted(
            (weights[rating] for rating in "23456"), reverse=True
        ),  # a better leader is never worse
        "country": {terrain: weights[terrain] for terrain in TERRAINS},
        **standard_tables().quick.model_dump(include={"ways", "rescue", "for_a_die"}),
        "odds": [0.5, 0.8, 1.2, 1.8, 2.6],
        "parties": [14, 24],
        "soldiers_in_reach": 18,
        "others_in_reach": 28,
    }
    table, sorted_out = Quick(**rules, results={}), dict[tuple[str, int], list[_Battle]]()
    for battle in fights:
        sorted_out.setdefault(quick.place(table, battle[0]), []).append(battle)
    text = _HEAD.format(count=len(fights), **{key: line(key, value) for key, value in rules.items()})
    for part in (*KINDS, *ANIMALS):
        bands = table.odds if part in KINDS else table.parties
        text += f"{part} = [\n"
        for number, name in enumerate([*(f"under {band:g}" for band in bands), f"{bands[-1]:g} or more"]):
            rows = "".join(f"    {value_text(row)},\n" for row in _column(sorted_out[part, number]))
            text += f"  [  # {name}, from {len(sorted_out[part, number])} battles\n{rows}  ],\n"
        text += "]\n"
    return text


def _expected(fight: Document) -> dict[str, float]:
    table = standard_tables().quick
    results = quick.column(table, fight)
    found = {
        "expedition": 100 * mean(r.winner == "expedition" for r in results),
        "stores": mean(r.stores for r in results),
    }
    shares = {"explorer": 1.0}
    for name, armed in (("soldiers", True), ("others", False)):
        count = sum(each["count"] for each in fight["followers"] if (each["role"] in SOLDIERS) == armed)
        shares[name] = quick.in_reach(table, fight, armed, count) / max(1, count)
    for name, share in shares.items():
        found |= {f"{name} {k}": share * mean(getattr(r, name)[k] for r in results) for k in range(3)}
    return found


def check(fights: list[_Battle]) -> None:
    shown = {
        "Party wins": ["expedition"],
        "Soldiers lost": ["soldiers 0", "soldiers 2"],
        "Others lost": ["others 0", "others 2"],
        "Explorer lost": ["explorer 0", "explorer 1"],
        "Stores lost": ["stores"],
    }
    print(f"| Fight | Battles | {' | '.join(shown)} |\n{'|---' * 7}|")
    for kind in (*KINDS, "animal"):
        pairs = [(as_result(*battle), _expected(battle[0])) for battle in fights if battle[0]["kind"] == kind]
        cells = [
            ", ".join(
                f"{mean(sum(pair[k][key] for key in keys) for pair in pairs if keys[0] in pair[0]):.0f}"
                for k in (0, 1)
            )
            for keys in shown.values()
        ]
        print(f"| `{kind}` | {len(pairs)} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("fit", "check"))
    parser.add_argument(
        "kept", type=Path, help="a file to keep the battles in. Delete it when the battle rules change"
    )
    parser.add_argument("--games", type=int, help="usually 4,400 to fit, and 1,100 to check")
    options = parser.parse_args()
    if options.what == "fit":
        text = fit(battles(range(options.games or 4400), options.kept))
        shipped("profiles", "expedition", "quick.toml").write_text(text, encoding="utf-8")
    else:
        check(battles(range(_FRESH, _FRESH + (options.games or 1100)), options.kept))


if __name__ == "__main__":
    main()
