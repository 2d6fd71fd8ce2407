"""How much the veteran cares about each thing. The two veteran.toml files under profiles/ explain each."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from skirmish.army.temperaments import temperaments
from skirmish.battle.engine.views import View
from skirmish.files.folders import shipped
from skirmish.files.reading import read_toml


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
    """The weights as the side's temperament changes them."""
    name = view.terms.sides[view.side].temperament
    return _standard_with(name) if usual is None else _tempered(usual, name)


@cache
def _standard_with(temperament: str) -> Weights:
    return _tempered(standard_weights(), temperament)


@lru_cache(maxsize=16)  # the caches of odds are kept by the weights' identity
def _tempered(weights: Weights, temperament: str) -> Weights:
    factors = temperaments()[temperament].factors
    return (
        replace(weights, **{name: getattr(weights, name) * by for name, by in factors.items()})
        if factors
        else weights
    )
