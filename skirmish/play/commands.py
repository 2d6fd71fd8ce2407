"""A button for each kind of action: with its key, its cost, and the reason if it is barred."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from skirmish.battle.actions import all_kinds
from skirmish.battle.actions.set_fire import BeatOut, SetFire
from skirmish.battle.engine.action import Action, Aimed
from skirmish.battle.engine.judge import allowed, legal_actions
from skirmish.battle.engine.views import View
from skirmish.battle.odds.forecast import chance
from skirmish.battle.records.narration import roll_words
from skirmish.battle.rules.firing import why_not_ready
from skirmish.play.attack_options import refusal_with_remedy, to_burn_out
from skirmish.play.toll_words import percent

_BRIEFLY = {SetFire: "Fire thatch", BeatOut: "Beat out"}  # to leave room on the button for the chance


@dataclass(frozen=True)
class Command:
    name: str
    ap: str
    tip: str
    action: Action  # if it is aimed, at the likeliest enemy
    barred: str = ""
    targets: tuple[str, ...] = ()  # if it is not aimed, those whose list of ways has it after a walk

    @property
    def key(self) -> str:
        return self.action.key

    @property
    def aimed(self) -> bool:
        return isinstance(self.action, Aimed)

    @property
    def at_friends(self) -> bool:
        return isinstance(self.action, Aimed) and self.action.at_friends

    @property
    def natural(self) -> int:
        return self.action.natural if isinstance(self.action, Aimed) else 0

    def at(self, unit: str) -> Aimed:
        assert isinstance(self.action, Aimed)
        return replace(self.action, target=unit)


def commands_for(view: View, in_hand: Collection[str]) -> list[Command]:
    """The commands for the action buttons. `in_hand` names the weapons that the player has taken up."""
    by_key = {kind.key: kind for kind in all_kinds() if kind.has_button(view)}
    keys = (key for key in dict.fromkeys(kind.key for kind in all_kinds()) if key in by_key)
    return [command for key in keys if (command := _command(view, by_key[key], in_hand))]


def _command(view: View, kind: type[Action], in_hand: Collection[str]) -> Command | None:
    candidates = list(kind.candidates(view))
    weapons = [getattr(action, "weapon", "") for action in candidates]
    ready = [w.name for w in view.acting.profile.ranged_weapons if not why_not_ready(view.acting, w)]
    weapon = next((name for name in (*in_hand, *ready) if name in weapons), weapons[0] if weapons else "")
    candidates = [action for action, name in zip(candidates, weapons, strict=True) if name == weapon]
    legal = set(legal_actions(view, [kind]))
    usable = [
        each for each in candidates if each in legal or (isinstance(each, Aimed) and each.approach(view))
    ]
    if (action := next(iter(usable or candidates), None)) is None:
        return None
    targets = tuple(each.target for each in usable if isinstance(each, Aimed))
    barred = "" if usable else refusal_with_remedy(view, action)
    name, tip = action.caption(view), action.tip(view)
    if isinstance(action, SetFire | BeatOut) and (plan := allowed(view, action)) and plan.test:
        odds = percent(chance(view, plan.test))
        name, tip = (
            f"{_BRIEFLY[type(action)]} {odds}",
            f"{odds} {roll_words(plan.test.purpose).chance}. {tip}",
        )
    elif isinstance(action, SetFire) and (targets := to_burn_out(view)):
        name, barred = f"{name}…", ""
    return Command(name, action.cost_words(view), tip, action, barred, targets)
