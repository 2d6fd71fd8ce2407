"""A unit as the fitted formula sees it: how much of each term there is in each part of its price.

A profile's numbers may be a workbook's cells, so use the functions of `army.cells` on them.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from skirmish.army.abilities.blast import Blast
from skirmish.army.abilities.crew import Crew
from skirmish.army.abilities.extra_dice import ExtraDice
from skirmish.army.abilities.ignores_cover import IgnoresCover
from skirmish.army.abilities.least_range import LeastRange
from skirmish.army.abilities.mounted import Mounted
from skirmish.army.abilities.move_or_fire import MoveOrFire
from skirmish.army.abilities.reloading import Reloading
from skirmish.army.ability import ForFriends
from skirmish.army.bonuses import AP, ROLLS
from skirmish.army.cells import exceeds, larger, log, smaller
from skirmish.army.formula import retired, terms
from skirmish.army.formula.extra_dice import bonuses_of, dice_against, dice_for
from skirmish.army.formula.odds import Attack, felled_by, hardiness, steadiness
from skirmish.army.formula.terms import BY_SORT, SPANS, Span
from skirmish.army.profiles import MANS_STRENGTH, Profile, Weapon
from skirmish.rules.ruleset import Rules

DIE_BEYOND = 1.4  # the price factor for each die above the fitted range; more than any die within it
_FIGHTING_ROLLS = ("hit", "damage", "defence", "toughness")
_OTHER_ROLLS = [roll for roll in ROLLS if roll not in (*_FIGHTING_ROLLS, "courage", "hide")]
_BY_NAME = ("bodyguard", "amphibious")
_KNOWN = (Blast, Crew, ExtraDice, ForFriends, IgnoresCover, LeastRange, Mounted, MoveOrFire, Reloading)
_MOST_OTHER_DICE = 9
_BARE_HANDS = "bare hands"
_Number = TypeVar("_Number", int, float)


@dataclass
class Part:
    name: str
    amounts: dict[str, float] = field(default_factory=dict)  # a logarithm, where the term is a power
    fixed: float = 0.0  # the logarithm of a factor that is not fitted, such as a surcharge


class UnitAmounts(NamedTuple):
    weapons: list[Part]  # each includes the body's terms
    others: list[Part]
    beyond: list[str]
    leading: int  # dice of Resolve that would keep a side in the field, if it led


def amounts_of(profile: Profile, figures: int, rules: Rules) -> UnitAmounts:
    reader, bare = AmountFinder(profile, figures, rules), not profile.close_weapons
    blows, hands = profile.close_weapons, Weapon(_BARE_HANDS, damage=rules.attack.unarmed_damage)
    if all(weapon.damage < hands.damage or weapon.accuracy < 0 for weapon in blows):
        blows += (hands,)
    weapons = [*map(reader.shot, profile.ranged_weapons)]
    weapons += (reader.blow(weapon, bare) for weapon in blows)
    others = [reader.presence(bare), *(reader.help(each) for _, each in profile.having(ForFriends))]
    return UnitAmounts(weapons, others, list(dict.fromkeys(reader.beyond)), reader.leading())


class AmountFinder:
    def __init__(self, profile: Profile, figures: int, rules: Rules) -> None:
        self._profile, self._rules, self.beyond = profile, rules, list[str]()
        self._sort, self._bonuses = terms.sort_of(profile), bonuses_of(profile)
        spans, self._body = SPANS[self._sort], Part("body")
        self._most_dice, self._most_sweep = spans["dice"].most, spans["sweep"].most
        self._ap = self._number(self._body, "AP", profile.ap, spans["AP"])
        self._mind = self._dice(self._body, "Mind", profile.m, self._most_dice)
        size = ("Vit", profile.vit) if self._sort == "character" else ("a group of", figures)
        self._size, self._figures = self._number(self._body, *size, spans["size"]), figures
        self._put(self._body, "size", log(self._size / spans["size"].usual))
        self._fill_body(self._body)
        self._staying = self._staying_power()

    def _put(self, part: Part, term: str, amount: float) -> None:
        if amount:
            part.amounts[f"{self._sort}_{term}" if term in BY_SORT else term] = amount

    def _number(self, part: Part, what: str, value: _Number, span: Span) -> _Number:
        """Clamps the value to `span`. Any excess raises the part's price in proportion."""
        part.fixed += log(larger(1, value / span.most))
        if not span.least <= value <= span.most:
            side = f"over {span.most}" if value > span.most else f"under {span.least}"
            self.beyond.append(f"{what} {value:g} is {side}")
        return smaller(span.most, larger(span.least, value))

    def _dice(self, part: Part, what: str, dice: float, most: int, least: int = 1) -> float:
        part.fixed += larger(0, dice - most) * log(DIE_BEYOND)
        if dice > most:
            self.beyond.append(f"{what} {round(dice, 1):g} is over {most}")
        return smaller(most, larger(least, dice))

    def _fill_body(self, part: Part) -> None:
        profile, bonuses, most = self._profile, self._bonuses, terms.MOST_BONUS
        self._put(part, "mind", self._mind - 3)
        self._put(part, "irregular", profile.kind == "irregular")
        for roll, dice in (("defence", profile.ag), ("toughness", profile.s)):
            self._dice(part, roll, dice + dice_against(bonuses, roll), self._most_dice)
        if self._sort == "group":
            self._put(part, "handful", log(larger(1, terms.HANDFUL / self._size)))
            self._put(part, "under_fire", self._hardiness(shot=True))
        for name in profile.trait_names.intersection(_BY_NAME):
            self._put(part, name, 1)
        others = sum(max(0, dice_for(bonuses, roll)) for roll in _OTHER_ROLLS)
        self._put(part, "hide_dice", self._dice(part, "extra hiding", dice_for(bonuses, "hide"), most, 0))
        self._put(part, "other_dice", self._dice(part, "other extra dice,", others, _MOST_OTHER_DICE, 0))
        odd = [f'it has no term for "{it}"' for _, it in profile.abilities if not isinstance(it, _KNOWN)]
        if profile.base < (usual := self._rules.bases.width):  # smaller bases let more figures reach an enemy
            odd.append(f'a base of {profile.base:g}" is under {usual:g}"')
        if "animal" in profile.trait_names:
            odd.append("a side of animals never gives way")
            part.fixed += log(DIE_BEYOND)  # it counts twice
        part.fixed += len(odd) * log(DIE_BEYOND)
        every = {bonus for weapon in (None, *profile.weapons) for bonus in bonuses_of(profile, weapon)}
        self.beyond += odd + [f"{bonus} is over +{most}" for bonus in sorted(every) if bonus.dice > most]

    def _staying_power(self) -> Part:
        part, profile = Part("staying power"), self._profile
        self._put(part, "slow", larger(0, SPANS[self._sort]["AP"].usual - self._ap))
        self._put(part, "jungle_craft", "jungle-craft" in profile.trait_names)
        self._put(part, "mounted", self._sort == "group" and bool(profile.having(Mounted)))
        if self._sort == "group":
            self._put(part, f"{profile.kind}_hardiness", self._hardiness(shot=False))
        self._put(part, "steadiness", log(steadiness(profile, self._size, self._rules)))
        return part

    def _hardiness(self, shot: bool) -> float:
        defence, toughness = (
            smaller(self._most_dice, dice + dice_for(self._bonuses, roll, shot))
            for roll, dice in (("defence", self._profile.ag), ("toughness", self._profile.s))
        )
        return log(hardiness(self._profile, defence, toughness, shot, self._rules))

    def _attack(self, weapon: Weapon, exposed: float, blast: float = 0) -> Part:
        """`exposed` is the power to which its staying power counts."""
        profile, shot = self._profile, weapon.range is not None
        staying = {term: exposed * amount for term, amount in self._staying.amounts.items()}
        part = Part(weapon.title, self._body.amounts | staying, self._body.fixed)
        bonuses, sort = bonuses_of(profile, weapon), "shot" if shot else "blow"
        hit = profile.ag + weapon.accuracy + dice_for(bonuses, "hit", shot)
        damage = weapon.damage + (0 if shot else profile.s) + dice_for(bonuses, "damage", shot)
        attack = Attack(
            profile,
            weapon,
            self._ap,
            self._mind,
            self._dice(part, "dice to hit,", hit, terms.MOST_HIT, -terms.MOST_HIT),
            self._dice(part, "damage", damage, terms.MOST_DAMAGE),
            self._number(part, "sweep", weapon.sweep, Span(1, 1, self._most_sweep)),
            1 if self._sort == "character" else self._size,
            self._dice(part, "blast", blast, terms.MOST_BLAST, 0),
        )
        self._put(part, sort, 1)
        self._put(part, "blast", attack.blast)
        self._put(part, "crewed", bool(attack.crews))
        self._put(part, f"{sort}_felling", log(felled := felled_by(attack, self._rules)))
        self._put(part, "swift_harm", log(1 + felled) * log(self._ap / SPANS[self._sort]["AP"].least))
        if retired.are_in(self._rules.formula):
            part.amounts |= retired.amounts_of(attack, exposed, self._rules)
        return part

    def blow(self, weapon: Weapon, bare: float) -> Part:
        """`bare` is 1 if the profile has no close weapon."""
        part = self._attack(weapon, exposed=1)
        if self._sort == "group":
            self._put(part, "rush", larger(0, self._ap - SPANS["group"]["AP"].usual))
        self._put(part, "weak_hands", bare * (1 - exceeds(self._profile.s, MANS_STRENGTH)))
        for trait in ("fearsome", "loyal"):
            self._put(part, trait, trait in self._profile.trait_names)
        return part

    def shot(self, weapon: Weapon) -> Part:
        profile, far, abilities = self._profile, Part(""), self._profile.when_firing(weapon)
        inches = weapon.range or 0.0
        spare = 0 if any(each.roots for each in abilities) else self._ap - SPANS[self._sort]["AP"].least
        counted = self._number(far, "range", inches, terms.RANGE)
        reach = counted + terms.CLOSING * spare
        safety = reach / (reach + terms.HALFWAY)
        blast = max((each.across for each in abilities if isinstance(each, Blast)), default=0)
        part = self._attack(weapon, 1 - safety, blast)
        part.fixed += far.fixed
        self._put(part, "reach", log(2 * safety))
        self._put(part, "bow", weapon.look == "bow")
        self._put(part, "irregular_shot", profile.kind == "irregular")
        if profile.kind == "regular":
            self._put(part, "short_range", larger(0.0, log(terms.LONG_RANGE / counted) / log(2)))
        for ability in abilities:  # the same one twice counts once
            match ability:
                case Reloading(ap):
                    self._put(part, "reload", min(1.0, ap / self._ap))
                case LeastRange(least):
                    self._put(part, "least_range", min(0.5, least / inches))
                case IgnoresCover() | MoveOrFire():
                    self._put(part, ability.title.replace(" ", "_"), 1)
        return part

    def presence(self, bare: float) -> Part:
        """The value of counting as a figure and holding flags, and of a character's leadership."""
        part, profile = Part("presence"), self._profile
        self._put(part, "presence", 1)
        if self._sort == "group":
            part.fixed += log(self._figures / terms.USUAL_GROUP)
            self._put(part, "presence_stout", larger(0, smaller(self._most_dice, profile.rs) - terms.UNLED))
            return part
        voice = self._mind + max(0, dice_for(self._bonuses, "soliloquy"))
        self._put(part, "presence_mind", log(terms.pool(voice)))
        self._put(part, "presence_resolve", log(terms.pool(profile.rs)))
        self._put(part, "presence_pace", log(self._ap / 8))
        self._put(part, "presence_hardiness", self._hardiness(shot=True))
        self._put(part, "presence_bare", bare)
        return part

    def leading(self) -> int:
        ending = self._rules.ending
        if self._sort != "character" or not ending.per_resolve:
            return 0
        return larger(0, smaller(self._profile.rs, ending.most_resolve) - terms.UNLED)

    def help(self, ability: ForFriends) -> Part:
        part, bonus = Part(ability.name), ability.bonus
        self._dice(part, f"{ability.title} of", bonus.dice, terms.MOST_HELP)
        reach = ability.within or self._profile.m * self._rules.courage.reach_per_mind
        reach = self._number(part, f"{ability.title} reach", reach, Span(2, 6, terms.MOST_REACH))
        part.fixed += log(bonus.dice)
        self._put(part, ability.title, 1)
        self._put(part, "help_lesser", bonus.roll in (AP, "damage", "toughness"))
        self._put(part, "help_minor", bonus.roll not in (AP, *_FIGHTING_ROLLS))
        self._put(part, "help_reach", log(reach / 6))
        return part
