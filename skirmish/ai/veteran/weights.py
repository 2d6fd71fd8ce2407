"""How much the veteran cares about each thing. The two veteran.toml files under profiles/ explain each."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from skirmish.army.temperaments import temperaments
from skirmish.battle.engine.views import View
from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml

_FEW = 3  # added to both sides, so that a handful makes no great odds
_UNDER_A_BLIND = 4  # fighters, at a guess
_MOST_ODDS = 4.0


@dataclass(frozen=True, slots=True)
class Weights:
    leader: float
    enemy_leader: float
    explorer: float
    person: float
    wanted: float
    figure: float
    getting_away: float
    prey: float
    fighter: float
    enemy_fighter: float
    numbers: float
    wavering: float
    wounds: float
    breaking: float
    shaken: float
    speech: float
    caution: float
    alone: float
    precious: float
    laden: float
    foremost: float
    spent: float
    engaged: float
    charges: float
    shy: float
    fade: float
    step: float
    unseen: float
    lurking: float
    reply: float
    struck: float
    exposed: float
    outclassed: float
    outnumbered: float
    ties: float
    straggling: float
    walking_up: float
    committed: float
    overwatch: float
    tied_up: float
    urge: float
    impatience: float
    ahead: float
    behind: float
    waiting: float
    outranging: float
    outranged: float
    closing: float
    stand_off: float
    menace: float
    flag: float
    flag_pull: float
    flag_race: float
    outscored: float
    spearhead: float
    safe: float
    delay: float
    gathering: float
    daring: float
    pressing: float
    follows: float
    earshot: float
    behind_his_men: float
    rash: float
    reserve: float
    standing: float
    steadfast: float
    manned: float
    haste: float
    march: float
    errand: float
    dash: float
    stands: float
    chase: float
    sheltering: float
    barred: float
    vanguard: float
    outmatched: float
    ward: float
    guarded: float
    company: float
    screen: float
    crowding: float
    crest: float
    garrison: float
    post_pull: float
    cooped_up: float
    refuge: float
    firing: float
    secrecy: float
    ambush: float
    inertia: float
    settled: float
    held: float
    stopping: float
    loaded: float
    next_round: float
    hiding: float
    spotting: float
    follow_up: float
    lying_down: float
    grounded: float
    threatened: float
    lag: float
    distance: float
    patience: float


@cache
def standard_weights() -> Weights:
    by_hand, fitted = shipped("profiles", "veteran.toml"), shipped("profiles", "fitted", "veteran.toml")
    return Weights(**read_toml(by_hand), **read_toml(fitted))


def weights_for(view: View, usual: Weights | None = None) -> Weights:
    """The weights as the side's temperament and numbers change them."""
    name, odds = view.terms.sides[view.side].temperament, _odds(view)
    return _standard_with(name, odds) if usual is None else _adjusted(usual, name, odds)


def _odds(view: View) -> float:
    """How many times the enemy's fighters the side began with, to the nearest half, and at least 1."""
    fighters = [_FEW, _FEW]
    for unit in view.units.values():
        if unit.blind and unit.side != view.side:
            fighters[unit.side] += _UNDER_A_BLIND
        elif unit.is_armed and not unit.roster.decoy:
            if unit.has("animal"):  # they never give way
                return 1.0
            fighters[unit.side] += unit.roster.figures
    return max(1.0, min(_MOST_ODDS, round(2 * fighters[view.side] / fighters[1 - view.side]) / 2))


@cache
def _standard_with(temperament: str, odds: float) -> Weights:
    return _adjusted(standard_weights(), temperament, odds)


@lru_cache(maxsize=64)  # the caches of odds are kept by the weights' identity
def _adjusted(weights: Weights, temperament: str, odds: float) -> Weights:
    """The larger side gives way later, so it can trade several of its fighters for one of the enemy's."""
    factors = temperaments()[temperament].factors
    weights = replace(weights, **{name: getattr(weights, name) * by for name, by in factors.items()})
    trade = 1 + weights.numbers * (odds - 1)
    return replace(weights, fighter=weights.fighter / trade, enemy_fighter=weights.enemy_fighter * trade)
