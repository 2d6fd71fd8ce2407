"""Whether a fitted number holds under some rules. The shipped numbers are fitted to the standard rules."""

import hashlib

from skirmish.rules.files import own_formula, standard_rules
from skirmish.rules.ruleset import Rules, every_rule

_NOT_IN_BATTLE = {"name", "forces", "fitted_to"}
_stamps: dict[int, tuple[Rules, str]] = {}  # by id; it holds the rules, so that their id is not reused


def is_standard(rules: Rules) -> bool:
    """Whether battles go as under the standard rules, so that the chance of winning and the quick table hold.

    Prices count, since they are the score and guide the computer.
    """
    ours = standard_rules()
    return all(value == getattr(ours, heading) for heading, value in rules if heading not in _NOT_IN_BATTLE)


def rules_digest(rules: Rules, without: tuple[str, ...] = ()) -> str:
    """A hash of every rule's value, outside the headings in `without`. Users' saved formulas record it."""
    values = sorted(
        (rule.heading, rule.key, value if isinstance(value := rule.value_in(rules), str) else float(value))
        for rule in every_rule()
        if rule.heading not in without
    )
    return hashlib.sha256(repr(values).encode()).hexdigest()[:8]


def stamp(rules: Rules) -> str:
    """What a price formula records of its rules: their name, and a hash of their values."""
    if (cached := _stamps.get(id(rules))) is None:
        if len(_stamps) > 16:
            _stamps.clear()
        digest = rules_digest(rules, without=("points", "forces"))
        cached = _stamps[id(rules)] = rules, f"{rules.name} #{digest}"
    return cached[1]


def formula_origin(rules: Rules) -> tuple[str, bool]:
    """The name of the rules that the formula was fitted to, if known, and whether it holds under these."""
    recorded = rules.fitted_to if own_formula(rules) else stamp(standard_rules())
    return recorded.rpartition(" #")[0], recorded[-8:] == stamp(rules)[-8:]
