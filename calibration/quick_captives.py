"""Fits the share of a beaten party's missing who are prisoners, from the battles of the quick factors."""

from calibration.quick_battles import Fought, battles
from calibration.quick_factors import of_a_sort
from calibration.rewriting import fitted_text, with_values
from calibration.stage import Refit, Run
from skirmish.expedition.tables import standard_tables

FILE = "quick-captives.toml"
_OLD_SHARE = 100  # how many missing people the old share counts as


def _missing(fights: list[Fought]) -> list[list[bool]]:
    """For each battle, whether each of a beaten party's missing was captured."""
    return [
        [fate == "captured" for fate in outcome["fates"].values() if fate in ("captured", "fled")]
        if outcome["winner"] == "opposition" and fight["kind"] != "rescue"
        else []
        for fight, outcome in fights
    ]


def refit(run: Run) -> Refit:
    old = standard_tables().captivity.taken
    people = [taken for battle in _missing(battles(run, run.fit_seeds, of_a_sort)) for taken in battle]
    new = round((100 * sum(people) + _OLD_SHARE * old) / (len(people) + _OLD_SHARE))
    trial = _missing(battles(run, run.trial_seeds, of_a_sort))
    losses = (
        [sum((taken - share / 100) ** 2 for taken in battle) for battle in trial] for share in (old, new)
    )
    return Refit(with_values(fitted_text(FILE), {"taken": new}), *losses)
