"""What a unit gains from the friends who stand near it."""

from skirmish.army.abilities.aura import Aura
from skirmish.army.ability import ForFriends
from skirmish.army.bonuses import AP, SourcedBonus
from skirmish.army.profiles import Profile
from skirmish.battle.engine.position import Position, within
from skirmish.battle.engine.units import Unit
from skirmish.rules.ruleset import Rules


def leader_reach(rules: Rules, leader: Profile) -> float:
    return rules.courage.leader_within + rules.courage.reach_per_mind * leader.m


def reach_of(rules: Rules, giver: Profile, ability: ForFriends) -> float:
    return ability.within or leader_reach(rules, giver)


def auras_on(position: Position, unit: Unit) -> list[SourcedBonus]:
    """The aura bonuses that a unit receives. Auras of one sort do not stack: only the best counts."""
    best: dict[tuple[str, tuple[str, ...]], SourcedBonus] = {}
    for friend in map(position.units.__getitem__, position.with_abilities(unit.side)):
        for item, aura in friend.profile.having(Aura):
            able = friend.id != unit.id and not (friend.broken or friend.captive)
            bonus, had = aura.bonus, best.get(aura.bonus[1:])
            better = had is None or bonus.dice > had.bonus.dice
            if able and better and within(friend, unit, reach_of(position.rules, friend.profile, aura)):
                words = f"{item.title} ({friend.name})"
                best[bonus[1:]] = SourcedBonus(bonus, words, item.name, friend.roster.id)
    return list(best.values())


def ap_gifts(position: Position, unit: Unit) -> list[SourcedBonus]:
    if not position.with_abilities(unit.side):
        return []
    return [gift for gift in auras_on(position, unit) if gift.bonus.roll == AP]


def starting_ap(position: Position, unit: Unit) -> float:
    unladen = (
        position.rules.followers.unladen_ap if unit.dropped and unit.is_follower and not unit.carrying else 0
    )
    return unit.full_ap + unladen + sum(gift.bonus.dice for gift in ap_gifts(position, unit))
