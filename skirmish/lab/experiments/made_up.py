"""Random profiles, from typical to extreme, within the ranges that the price formula covers."""

import math
from random import Random

from skirmish.army.abilities import ability_in
from skirmish.army.formula import terms, worth_of
from skirmish.army.formula.terms import RANGE, SPANS, Sort, Span
from skirmish.army.lists import is_idle, shipped_catalogue, with_ability
from skirmish.army.profiles import Kind, Profile, Slot, Trait, Weapon, usual_base, vitality
from skirmish.lab.inputs.listing import with_hands
from skirmish.rules.ruleset import Rules

NAME = "Made up"
_KINDS: dict[Kind, float] = {"character": 0.38, "regular": 0.32, "irregular": 0.3}
_SHOT_DAMAGE, _BLOW_DAMAGE, _ACCURACY = Span(1, 4, 9), Span(0, 1, 4), Span(-2, 0, 4)
_NO_WORTH_HERE = ("canoe", "doctor", "steadying", "hunter")  # useless in the lab's battles
_ROLLS = ("to hit", "damage", "defence", "toughness", "courage")
_CONDITIONS = ("when shooting", "in close combat", "on a charge", "at close range", "if it did not move")


def made_up(chance: Random, rules: Rules) -> Profile:
    for _ in range(100):  # house rules may put every profile beyond the spans
        profile = _Maker(chance, rules).profile()
        if not worth_of(profile, 1, rules).beyond:
            break
    return profile


def figurehead(chance: Random, rules: Rules) -> Profile:
    """A weak, unarmed leader, useful only for its Resolve and leadership."""
    s, ag, m, rs = chance.randint(1, 2), chance.randint(1, 2), chance.randint(1, 7), chance.randint(3, 7)
    dice = (chance.randint(5, 7), s, ag, m, rs, vitality(s, rs, rules.vitality))
    return with_hands(Profile("Figurehead", "character", *dice, rules.bases.width, slot="character"), rules)


class _Maker:
    def __init__(self, chance: Random, rules: Rules) -> None:
        self._chance, self._rules = chance, rules
        self._kind = chance.choices(list(_KINDS), list(_KINDS.values()))[0]
        self._alone = self._kind == "character"
        self._sort: Sort = "character" if self._alone else "group"
        self._oddness = chance.choice((0.1, 0.3, 0.7))

    def _sometimes(self, share: float) -> bool:
        return self._chance.random() < share

    def _number(self, span: Span) -> int:
        """A random value. Extremes are oversampled, because players who exploit a formula use them."""
        least, usual, most = span
        if self._sometimes(self._oddness):
            return self._chance.choice((least, *range(least, most + 1), most))
        return min(most, max(least, round(self._chance.gauss(usual, (most - least) / 6))))

    def _in_proportion(self, span: Span) -> int:
        least, usual, most = map(math.log, span)
        return round(math.exp(self._chance.triangular(least, most, usual)))

    def _sweep(self, share: float) -> int:
        many = self._sometimes(share if self._alone else share / 3)
        return self._chance.randint(2, SPANS[self._sort]["sweep"].most) if many else 1

    def profile(self) -> Profile:
        spans, rules, arms = SPANS[self._sort], self._rules, self._chance.random()
        ap, (s, ag, m, rs) = self._number(spans["AP"]), (self._number(spans["dice"]) for _ in range(4))
        vit = self._in_proportion(spans["size"]) if self._sometimes(0.4) else vitality(s, rs, rules.vitality)
        guns = 0 if arms > 0.62 else 2 if self._sometimes(0.08) else 1
        weapons = (*map(self._gun, range(guns)), *([self._blade()] if 0.35 < arms < 0.96 else []))
        traits = self._traits(crewed=arms < 0.05)
        dice, base = (ap, s, ag, m, rs, vit if self._alone else 0), usual_base((*weapons, *traits), rules)
        slot: Slot = "character" if self._alone else "troops"
        return with_hands(Profile(NAME, self._kind, *dice, base, weapons, traits, slot), rules)

    def _gun(self, number: int) -> Weapon:
        chance, reach = self._chance, self._in_proportion(RANGE)
        offered = (
            f"reload {chance.randint(1, 8)}",
            f"blast {chance.randint(1, terms.MOST_BLAST)}",
            f"least range {chance.randint(1, reach // 2)}",
            "move or fire",
            "ignores cover",
        )
        return Weapon(
            ("gun", "second-gun")[number],
            float(reach),
            self._number(_SHOT_DAMAGE),
            self._number(_ACCURACY) if self._sometimes(0.6) else 0,
            self._sweep(0.5),
            look="bow" if self._sometimes(0.2) else "",
            abilities=tuple(ability_in(words) for words in offered if self._sometimes(0.1)),
        )

    def _blade(self) -> Weapon:
        accuracy = self._chance.randint(1, 3) if self._sometimes(0.2) else 0
        return Weapon("blade", None, self._number(_BLOW_DAMAGE), accuracy, self._sweep(0.65))

    def _traits(self, crewed: bool) -> tuple[Trait, ...]:
        chance, ours = self._chance, shipped_catalogue()
        known = (ours.trait(name, self._rules) for name in ours.traits if name not in _NO_WORTH_HERE)
        useful = [trait for trait in known if not is_idle(trait)]
        traits = tuple(chance.sample(useful, chance.choice((0, 0, 1, 1, 2, 3))))
        abilities = [f"crew {chance.randint(2, 6)}"] if crewed else []
        if self._sometimes(0.25):
            when = chance.choice(_CONDITIONS) if self._sometimes(0.6) else ""
            dice = chance.choice((-1, 1, 1, 2, 2, terms.MOST_BONUS))
            abilities.append(f"{dice:+} {chance.choice(_ROLLS)} {when}")
        if self._sometimes(0.25 if self._alone else 0.05):
            gift = f"+{chance.randint(1, terms.MOST_HELP)} {chance.choice(('AP', *_ROLLS))}"
            kind = chance.choice(("orders", "aura"))
            abilities.append(f"{kind} {gift} within {chance.randint(3, terms.MOST_REACH)}")
        for words in abilities:
            traits = with_ability(traits, ability_in(words.strip()), ours, self._rules)
        return traits
