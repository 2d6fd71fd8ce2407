"""The dice of an attack, from its facts alone. The roll, the odds, the log and the opponent read these."""

from typing import Literal

from skirmish.army.aiming import special_dice
from skirmish.battle.engine.strikes import SPECIAL_NAMES
from skirmish.battle.odds.facts import StrikeFacts
from skirmish.battle.rules.traits import with_traits
from skirmish.dice.pools import Pool
from skirmish.rules.ruleset import AttackRules, DiceRules
from skirmish.table.table import Cover


def hit_pools(strike: StrikeFacts) -> tuple[Pool, Pool]:
    """The attacker's pool to hit, and the target's pool to defend."""
    strike = with_same_pools(strike)
    rules, attacker, target = strike.attacker.rules, strike.attacker, strike.target
    pool = Pool.of("Agility", attacker.profile.ag).plus(strike.weapon.title, strike.weapon.accuracy)
    if rules.groups.attack != "by-figure":
        pool = pool.plus(f"{strike.figures} figures", rules.attack.per_figure * (_attackers(strike) - 1))
    if strike.from_hiding:
        pool = pool.plus("from hiding", rules.attack.from_hiding)
    if attacker.prone:
        pool = pool.plus("prone", -rules.attack.prone_penalty)
    pool = _with_extras(pool, strike, "hit")
    against = Pool.of("Agility", target.profile.ag)
    if strike.weapon.range is None:
        combat = rules.close_combat
        if target.prone:
            pool = pool.plus("prone target", combat.prone_target)
        if strike.height > 0:
            pool = pool.plus("higher ground", rules.hills.higher)
        pool = pool.plus("friends in contact", combat.per_friend * min(strike.friends, combat.most_friends))
        if target.profile.kind == "character":
            pool = pool.plus("ganging up", min(strike.figures - 1, combat.ganging_up))
    else:
        shooting = rules.shooting
        cover = (0, shooting.soft_cover, shooting.hard_cover)[strike.cover]
        against = against.plus("hard cover" if strike.cover == Cover.HARD else "soft cover", cover)
        for ability in attacker.profile.when_firing(strike.weapon):
            against = against.plus(ability.title, more := ability.against_cover(cover))
            cover += more
        if target.prone or strike.dived:
            against = against.plus("Dive!" if strike.dived else "prone", shooting.prone)
        if strike.close_range:
            against = against.plus("close range", -shooting.close_range_penalty)
    pool = with_traits(pool, "hit", attacker, target, strike)
    against = with_traits(against, "defence", target, attacker, strike)
    return pool.ready(rules.dice), against.ready(rules.dice)


def damage_pools(strike: StrikeFacts) -> tuple[Pool, Pool]:
    """The attacker's damage pool, without the dice for a good hit, and the target's pool against it."""
    strike = with_same_pools(strike)
    attacker, target, weapon = strike.attacker, strike.target, strike.weapon
    if weapon.range is None:
        pool = Pool.of("Strength", attacker.profile.s).plus(weapon.title, weapon.damage)
    else:
        pool = Pool.of(weapon.title.capitalize(), weapon.damage)
    pool = with_traits(_with_extras(pool, strike, "damage"), "damage", attacker, target, strike)
    against = with_traits(Pool.of("Strength", target.profile.s), "toughness", target, attacker, strike)
    return pool, against.ready(attacker.rules.dice)


def with_same_pools(strike: StrikeFacts) -> StrikeFacts:
    """The strike as its pools see it, which their caches share. Numbers count only where they add dice."""
    gangs_up = strike.weapon.range is None and strike.target.profile.kind == "character"
    counts = strike.figures == 1 or gangs_up or strike.attacker.rules.groups.attack != "by-figure"
    return strike if counts else strike._replace(figures=1)


def with_margin(pool: Pool, margin: int, attack: AttackRules, dice: DiceRules) -> Pool:
    return pool.plus("a good hit", margin // attack.margin_per_die).ready(dice)


def _with_extras(pool: Pool, strike: StrikeFacts, roll: str) -> Pool:
    """The dice of a charge or a special action, on whichever roll the rules give them to."""
    rules = strike.attacker.rules
    if strike.mode == "charge" and rules.charge.goes_to == roll:
        pool = pool.plus("charge", rules.charge.damage)
        if strike.height < 0:
            pool = pool.plus("uphill", -min(rules.hills.uphill, rules.charge.damage))
    if strike.special and getattr(rules.special, f"{strike.special}_to") == roll:
        dice = special_dice(rules, strike.special, strike.attacker.profile.m)
        pool = pool.plus(SPECIAL_NAMES[strike.special], dice)
    return pool


def diving(strike: StrikeFacts) -> Literal["cannot", "may", "always"]:
    target = strike.target
    if strike.mode != "shot" or target.prone or "animal" in target.profile.trait_names:
        return "cannot"
    if "dive" in target.profile.barred:
        return "cannot"
    return "always" if target.profile.kind == "irregular" else "may"


def rolls_to_hit(strike: StrikeFacts) -> int:
    each = _attackers(strike) if strike.attacker.rules.groups.attack == "by-figure" else 1
    return each * max(1, strike.caught)


def _attackers(strike: StrikeFacts) -> int:
    figures = strike.figures
    for ability in strike.attacker.profile.when_firing(strike.weapon):
        figures = ability.shooters(figures)
    return figures


def wound_limit(strike: StrikeFacts, vit: int, exposed: int) -> int:
    """The most wounds that the attack can cause, given the target's Vit or its exposed figures."""
    if strike.target.profile.kind == "character":
        return max(1, vit)
    return min(exposed, strike.caught or _attackers(strike) * strike.weapon.sweep)


def wound_limit_a_roll(strike: StrikeFacts, limit: int) -> int:
    one_on_many = rolls_to_hit(strike) > 1 and strike.target.profile.kind != "character"
    return min(limit, strike.weapon.sweep) if one_on_many else limit
