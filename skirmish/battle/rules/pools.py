"""The dice of an attack. The roll, the preview, the log and the opponent all read these pools."""

from skirmish.battle.position import Position
from skirmish.battle.rules.traits import at_close_range, with_traits
from skirmish.battle.state import Test
from skirmish.battle.strikes import SPECIAL_NAMES, Strike
from skirmish.dice.pools import Pool
from skirmish.ruleset import AttackRules, DiceRules, Rules
from skirmish.table.table import Cover


def hit_test(position: Position, strike: Strike) -> Test:
    rules, attacker, target = position.rules, position.units[strike.attacker], position.units[strike.target]
    pool = Pool.of("Agility", attacker.profile.ag).plus(strike.weapon.title, strike.weapon.accuracy)
    if rolls_to_hit(position, strike) == 1:
        pool = pool.plus(
            f"{len(strike.figures)} figures", rules.attack.per_figure * (len(strike.figures) - 1)
        )
    if strike.from_hiding:
        pool = pool.plus("from hiding", rules.attack.from_hiding)
    if attacker.prone:
        pool = pool.plus("prone", -rules.attack.prone_penalty)
    if attacker.has("hunter") and target.has("animal"):
        pool = pool.plus("hunter", rules.traits.hunter_dice)
    if attacker.has("vengeful") and attacker.vit < attacker.profile.vit:
        pool = pool.plus("enraged", rules.traits.vengeful_dice)
    pool = _with_extras(pool, rules, strike, "hit")
    against = Pool.of("Agility", target.profile.ag)
    if strike.weapon.range is None:
        combat = rules.close_combat
        if target.prone:
            pool = pool.plus("prone target", combat.prone_target)
        pool = pool.plus("friends in contact", combat.per_friend * min(strike.friends, combat.most_friends))
    else:
        shooting = rules.shooting
        if strike.cover == Cover.SOFT:
            against = against.plus("soft cover", shooting.soft_cover)
        if strike.cover == Cover.HARD:
            against = against.plus("hard cover", shooting.hard_cover)
        if target.prone or strike.dived:
            against = against.plus("Dive!" if strike.dived else "prone", shooting.prone)
        if at_close_range(rules, strike):
            against = against.plus("close range", -shooting.close_range_penalty)
    pool = with_traits(pool, position, attacker, "hit", target, strike)
    against = with_traits(against, position, target, "defence", attacker, strike)
    return Test("hit", attacker, pool.ready(rules.dice), 0, target, against.ready(rules.dice))


def damage_pool(position: Position, strike: Strike) -> Pool:
    """Before the margin to hit is known."""
    rules, attacker, weapon = position.rules, position.units[strike.attacker], strike.weapon
    if weapon.range is None:
        pool = Pool.of("Strength", attacker.profile.s).plus(weapon.title, weapon.damage)
    else:
        pool = Pool.of(weapon.title.capitalize(), weapon.damage)
    pool = _with_extras(pool, rules, strike, "damage")
    return with_traits(pool, position, attacker, "damage", position.units[strike.target], strike)


def _with_extras(pool: Pool, rules: Rules, strike: Strike, roll: str) -> Pool:
    """The dice of a charge or a special action, on whichever roll the rules give them to."""
    if strike.mode == "charge" and rules.charge.goes_to == roll:
        pool = pool.plus("charge", rules.charge.damage)
    if strike.special and getattr(rules.special, f"{strike.special}_to") == roll:
        pool = pool.plus(SPECIAL_NAMES[strike.special], getattr(rules.special, f"{strike.special}_dice"))
    return pool


def rolls_to_hit(position: Position, strike: Strike) -> int:
    return len(strike.figures) if position.rules.groups.attack == "by-figure" else 1


def most_wounds_a_roll(position: Position, strike: Strike) -> int:
    most, alone = most_wounds(position, strike), rolls_to_hit(position, strike) > 1
    return (
        min(most, strike.weapon.sweep) if alone and not position.units[strike.target].is_character else most
    )


def with_margin(pool: Pool, margin: int, attack: AttackRules, dice: DiceRules) -> Pool:
    return pool.plus("a good hit", margin // attack.margin_per_die).ready(dice)


def damage_test(position: Position, strike: Strike, margin: int) -> Test:
    rules, target = position.rules, position.units[strike.target]
    pool = with_margin(damage_pool(position, strike), margin, rules.attack, rules.dice)
    attacker = position.units[strike.attacker]
    against = with_traits(
        Pool.of("Strength", target.profile.s), position, target, "toughness", attacker, strike
    )
    return Test("damage", attacker, pool, 0, target, against.ready(rules.dice))


def most_wounds(position: Position, strike: Strike) -> int:
    target = position.units[strike.target]
    if target.is_character:
        return max(1, target.vit)
    return min(len(strike.exposed), len(strike.figures) * strike.weapon.sweep)
