"""Forces built around made-up profiles, and the shipped troops that oppose them."""

from random import Random

from skirmish.army.ability import ForFriends
from skirmish.army.filling import recruit_of
from skirmish.army.forces import Recruit, henchmen_lacking
from skirmish.army.formula import worth_of
from skirmish.army.formula.terms import SPANS
from skirmish.army.profiles import Profile
from skirmish.lab.experiments import random_forces
from skirmish.lab.experiments.made_up import figurehead, made_up
from skirmish.lab.experiments.random_forces import cost, rival_budget
from skirmish.lab.inputs.listing import fighting_lists
from skirmish.lab.running.battle_pairs import Force
from skirmish.rules.ruleset import Rules

_SHARES = (0.45, 0.6, 0.75, 1.0, 1.0)  # possible shares of a force for its made-up profile
_MOST_CHARACTERS, _MOST_GROUPS = 4, 6
_FIGUREHEADS = 0.45  # the share of forces of made-up groups that have the cheapest sort of leader
_WITH_HELP = 1.9  # times the usual budget: orders and auras are worth most in a large force


class ForceDealer:
    """Forces in about the shape that the limits allow, since a unit's worth depends on how many there are."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._armies = rules, list(fighting_lists(rules).values())

    def affordable(self, chance: Random) -> Profile:
        """A made-up profile, redrawn up to 20 times until one figure of it roughly fits the budget."""
        for _ in range(20):
            profile = made_up(chance, self._rules)
            if worth_of(profile, 1, self._rules).total < 1.3 * random_forces.BUDGET:
                break
        return profile

    def any_pair(self, chance: Random) -> tuple[Force, Force]:
        return self.pair([self.affordable(chance) for _ in range(1 + (chance.random() < 0.4))], chance)

    def pair(self, profiles: list[Profile], chance: Random) -> tuple[Force, Force]:
        """A force with these profiles, and a shipped army to face it, since prices are relative to those."""
        size = _WITH_HELP if profiles[0].having(ForFriends) else chance.uniform(0.85, 1.25)
        first = self._force(profiles, random_forces.BUDGET * size, chance)
        return first, self._force([], rival_budget(first, chance), chance)

    def _force(self, profiles: list[Profile], budget: float, chance: Random) -> Force:
        """A force of the made-up `profiles`, with shipped troops filling the rest of the budget."""
        force, army = list[Recruit](), chance.choice(self._armies)
        largest = min(SPANS["group"]["size"].most, self._rules.groups.largest)

        def add(profile: Profile, limit: float, size: int = 0) -> bool:
            alone = profile.kind == "character"
            like = sum((unit.profile.kind == "character") == alone for unit in force)
            unit = recruit_of(profile, size or chance.randint(min(4, largest), largest), self._rules)
            fewest = 1 if size or len(force) == first else 3
            while unit.figures > fewest and cost(force) + unit.points > limit:
                unit = recruit_of(profile, unit.figures - 1, self._rules)
            full = like >= (_MOST_CHARACTERS if alone else _MOST_GROUPS)
            if len(force) > first and (full or cost(force) + unit.points > 1.08 * limit):
                return False
            force.append(unit)
            return True

        if profiles and profiles[0].kind != "character" and chance.random() < _FIGUREHEADS:
            budget += (leader := recruit_of(figurehead(chance, self._rules), 1, self._rules)).points / 2
            force.append(leader)
        first = len(force)
        for profile, share in zip(profiles, (chance.choice(_SHARES), 1.0), strict=False):
            size = chance.choice((0, largest, chance.randint(1, largest)))
            while add(profile, share * budget, size) and not profile.having(ForFriends):
                pass
        if all(unit.profile.kind != "character" for unit in force) and chance.random() < 0.8:
            add(army[0], budget)
        for profile in chance.choices(army, k=8):
            if profile.kind != "character" or all(unit.profile != profile for unit in force):
                add(profile, budget)
        while short := henchmen_lacking(force, self._rules.forces):
            groups = [profile for profile in army if profile.kind != "character"]
            force.append(recruit_of(chance.choice(groups), short, self._rules))
        return tuple(force)
