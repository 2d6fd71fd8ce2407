"""Where a profile's worth comes from, and what would make its price fair. Both are by the fitted formula."""

import math
from dataclasses import replace
from typing import Any

from skirmish.army.bonuses import MOST_DICE
from skirmish.army.formula import worth_of
from skirmish.army.formula.terms import SPANS, sort_of
from skirmish.army.profiles import Profile, vitality
from skirmish.lab.statistics.verdicts import FAIR_WITHIN
from skirmish.rules.ruleset import Rules

_TITLES = {"ap": "AP", "s": "S", "ag": "Ag", "m": "M", "rs": "Rs", "vit": "Vit"}
_STANDS_OUT = 0.08
_FURTHEST = {"ap": 4, "vit": 8}  # the largest change suggested; 2 for other attributes


def advice_for(profile: Profile, figures: int, price: float, fair: float, rules: Rules) -> dict[str, Any]:
    worth = worth_of(profile, figures, rules)

    def times(key: str, value: int) -> float:
        return worth_of(_with(profile, key, value, rules), figures, rules).total / worth.total

    spans = SPANS[sort_of(profile)]
    usual = dict.fromkeys(_TITLES, spans["dice"].usual) | {"ap": spans["AP"].usual}
    usual["vit"] = profile.vit and vitality(profile.s, profile.rs, rules.vitality)
    now = {key: getattr(profile, key) for key in _TITLES if getattr(profile, key)}
    strengths = {key: 1 / times(key, usual[key]) - 1 for key in now}
    changes = [
        {"attribute": _TITLES[key], "from": was, "to": value, "worth": round(fair * times(key, value), 2)}
        for key, was in now.items()
        for value in range(max(1, was - _FURTHEST.get(key, 2)), was + _FURTHEST.get(key, 2) + 1)
        if value != was and (value <= MOST_DICE or key in _FURTHEST)
    ]
    # A price that the profile does not state would move with the change.
    fitting = [
        c for c in changes if profile.points is not None and abs(c["worth"] / price - 1) <= FAIR_WITHIN
    ]
    return {
        "price": round(fair) if fair >= 30 else round(fair, 1),
        "change": min(fitting, key=lambda change: _penalty(change, price), default=None),
        "sources": [
            {"name": name, "share": round(points / worth.total, 3)}
            for name, points in sorted(worth.parts, key=lambda part: -part[1])
        ],
        "attributes": [
            {"attribute": _TITLES[key], "value": now[key], "usual": usual[key], "adds": round(adds, 3)}
            for key, adds in sorted(strengths.items(), key=lambda each: -abs(each[1]))
            if abs(adds) >= _STANDS_OUT
        ],
    }


def _penalty(change: dict[str, Any], price: float) -> float:
    """Ranks a suggested change. One step of an attribute counts like missing the price by a tenth."""
    return float(abs(change["to"] - change["from"]) + 10 * abs(math.log(change["worth"] / price)))


def _with(profile: Profile, key: str, value: Any, rules: Rules) -> Profile:
    changed = replace(profile, **{key: value})
    follows = key != "vit" and profile.vit == vitality(profile.s, profile.rs, rules.vitality)
    return replace(changed, vit=vitality(changed.s, changed.rs, rules.vitality)) if follows else changed
