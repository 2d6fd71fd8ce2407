"""What else would make a price fair. The formula picks changes to try, and only battles recommend one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from skirmish.army.formula import worth_of
from skirmish.army.formula.terms import SPANS, sort_of
from skirmish.army.profiles import Profile, vitality
from skirmish.dice.streams import derive
from skirmish.lab.experiments.meetings import Dealer, meetings_of
from skirmish.lab.experiments.random_forces import Offer, by_size, three_figures
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.statistics.observations import Observations
from skirmish.rules.ruleset import Rules

TRIAL_GAMES, MOST_TRIED = 400, 2  # for each change, and changes for each profile
_TITLES = {"ap": "AP", "s": "S", "ag": "Ag", "m": "M", "rs": "Rs", "vit": "Vit"}
_STANDS_OUT = 0.08
_ORDINARY, _HEROIC = 3, 6  # dice. No change makes anyone feebler than an ordinary person
_RANGES = (2 / 3, 3 / 4, 5 / 6, 7 / 6, 4 / 3)
_WORTH_TRYING, _CLOSE_ENOUGH = 0.2, 0.1  # how far from its price the formula, and then battles, may find it


class Change(NamedTuple):
    attribute: str
    was: float
    to: float
    words: str
    profile: Profile


def advice_for(profile: Profile, figures: int, fair: float, rules: Rules) -> dict[str, Any]:
    """`sources` and `attributes` are by the formula. `change` and `tried` wait for `tried_changes`."""
    worth, spans = worth_of(profile, figures, rules), SPANS[sort_of(profile)]
    usual = dict.fromkeys(_TITLES, spans["dice"].usual) | {"ap": spans["AP"].usual}
    usual["vit"] = profile.vit and vitality(profile.s, profile.rs, rules.vitality)
    adds = {
        key: worth.total / worth_of(_with(profile, key, usual[key], rules), figures, rules).total - 1
        for key in _TITLES
    }
    return {
        "price": max(1, round(fair)),
        "change": None,
        "tried": None,
        "sources": [
            {"name": name, "share": round(points / worth.total, 3)}
            for name, points in sorted(worth.parts, key=lambda part: -part[1])
        ],
        "attributes": [
            {
                "attribute": _TITLES[key],
                "value": getattr(profile, key),
                "usual": usual[key],
                "adds": round(it, 3),
            }
            for key, it in sorted(adds.items(), key=lambda each: -abs(each[1]))
            if abs(it) >= _STANDS_OUT
        ],
    }


def _with(profile: Profile, key: str, value: int, rules: Rules) -> Profile:
    """The profile with one attribute changed. A character's Vit follows its S and Rs."""
    changed: Any = {key: value}
    after = replace(profile, **changed)
    gain = vitality(after.s, after.rs, rules.vitality) - vitality(profile.s, profile.rs, rules.vitality)
    return replace(after, vit=max(1, after.vit + gain)) if profile.vit else after


def sensible_changes(profile: Profile, rules: Rules) -> Iterator[Change]:
    """Changes of one number that leave the profile much what it was."""
    spans = SPANS[sort_of(profile)]
    limits = {
        "ap": (2, spans["AP"].least + 1, spans["AP"].most),
        "vit": (3, 2 * _ORDINARY, spans["size"].most),
    }
    for key, title in _TITLES.items():
        was, (step, least, most) = getattr(profile, key), limits.get(key, (1, _ORDINARY, _HEROIC))
        for to in range(was - step, was + step + 1) if was else ():
            if least <= to < was or was < to <= most:
                yield Change(
                    title, was, to, f"{title} {to} in place of {was}", _with(profile, key, to, rules)
                )
    for weapon in profile.weapons:
        variants = [("damage", replace(weapon, damage=weapon.damage + by)) for by in (-1, 1)]
        if weapon.range:
            variants += [("range", replace(weapon, range=float(round(weapon.range * by)))) for by in _RANGES]
        for key, variant in dict.fromkeys(variants):
            if variant != weapon and getattr(variant, key) >= bool(weapon.range):
                weapons = tuple(variant if each is weapon else each for each in profile.weapons)
                was, to = getattr(weapon, key), getattr(variant, key)
                form = '{:g}"' if key == "range" else "{}" if weapon.range else "S+{}"
                new, old = form.format(to), form.format(was)
                words = f"{key} {new} in place of {old} for its {weapon.title}"
                yield Change(f"{weapon.title} {key}", was, to, words, replace(profile, weapons=weapons))


def tried_changes(
    runner: BattleRunner,
    profiles: Sequence[Profile],
    rows: Sequence[dict[str, Any]],
    offers: Sequence[Offer],
    armies: Sequence[Sequence[Offer]],
) -> None:
    """Fills in the `advice` of each row whose own price is wrong. `offers` are at their fair prices."""
    sizes, rules = [row["figures"] for row in rows], runner.rules
    # A price of ours would move with the change.
    wrong = [k for k, row in enumerate(rows) if row["advice"] and profiles[k].points is not None]
    needed = {k: rows[k]["price"] / max(0.01, rows[k]["fair"]) for k in wrong}
    likeliest = {k: _likeliest(offers[k].profile, sizes[k], needed[k], rules) for k in wrong}
    runner.progress.planned = runner.progress.games + TRIAL_GAMES * sum(map(len, likeliest.values())) + 1
    for k in wrong:
        advice, price, tried = rows[k]["advice"], three_figures(offers[k].price * needed[k]), []
        for change in likeliest[k]:
            offer = by_size(change.profile, rules, sizes[k])._replace(price=price)
            times, low, high = _trial(runner, [*offers[:k], offer, *offers[k + 1 :]], k, sizes, armies)
            if runner.stopped:
                return
            worth, *interval = (round(rows[k]["price"] * each, 2) for each in (times, low, high))
            what = {"attribute": change.attribute, "from": change.was, "to": change.to, "words": change.words}
            tried.append(what | {"worth": worth, "interval": interval, "games": TRIAL_GAMES})
            if abs(times - 1) <= _CLOSE_ENOUGH and low <= 1 <= high:
                advice["change"] = tried[-1]
                break
        advice["tried"] = tried


def _likeliest(profile: Profile, figures: int, needed: float, rules: Rules) -> list[Change]:
    """The changes that the formula expects to come nearest to multiplying its worth by `needed`."""
    wanted, best = worth_of(profile, figures, rules).total * needed, dict[str, tuple[float, Change]]()
    for change in sensible_changes(profile, rules):
        miss = abs(math.log(worth_of(change.profile, figures, rules).total / wanted))
        if miss < best.get(change.attribute, (min(_WORTH_TRYING, abs(math.log(needed))),))[0]:
            best[change.attribute] = miss, change
    return [change for _, change in sorted(best.values(), key=lambda each: each[0])[:MOST_TRIED]]


def _trial(
    runner: BattleRunner, offers: list[Offer], k: int, sizes: list[int], armies: Sequence[Sequence[Offer]]
) -> tuple[float, float, float]:
    """What the changed profile is worth as a share of its price, with the interval."""
    seed, name = derive(runner.seed, "change"), offers[k].profile.name
    meetings = [m for m in meetings_of([offer.profile for offer in offers], bool(armies), seed) if k in m]
    dealer, numbers = Dealer(offers, sizes, armies, runner.rules), range(TRIAL_GAMES // 2)
    observations = Observations(2, lambda unit: [(int(unit.name != name), unit.points)])
    observations.gather(runner, numbers, [dealer.pair(meetings, seed, number) for number in numbers])
    found = observations.fit(np.ones(2), np.array([1.0, 0.01]), lambda worths: float(worths[1]))
    return float(found.worths[0]), *found.interval(0)
