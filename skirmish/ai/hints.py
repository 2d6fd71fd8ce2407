"""What the master would do in a player's place, and why, in the players' words."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from skirmish.ai.master import player as master
from skirmish.ai.plan_words import plan_in_words
from skirmish.ai.veteran import duties
from skirmish.ai.veteran.activation_order import stakes
from skirmish.ai.veteran.instincts import instinct
from skirmish.ai.veteran.next_action import is_out_of_ap, next_choice
from skirmish.ai.veteran.place_scores import PARTS, PlaceScores
from skirmish.ai.veteran.point_values import PointValues
from skirmish.ai.veteran.posts import OUTDOORS
from skirmish.ai.veteran.rolling_again import reroll_chance
from skirmish.ai.veteran.situation import Choice, Situation
from skirmish.ai.veteran.thatch import should_break_away
from skirmish.ai.veteran.weights import weights_for
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.choose_first import ChooseFirst
from skirmish.battle.actions.deploy import Ready
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.give_orders import GiveOrders
from skirmish.battle.actions.guard import Guard
from skirmish.battle.actions.hold import HeldShot
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.roll_again import RollAgain
from skirmish.battle.actions.set_fire import BeatOut, SetFire
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.actions.spot import Spot
from skirmish.battle.engine.action import Action, Aimed, Attack
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.state import LUCK
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.forecast import chance, forecast, forecast_strike
from skirmish.battle.rules import hiding
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.dice.streams import Stream
from skirmish.rules.fitted import is_standard
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.table.placing import distances
from skirmish.table.table import UNSEEN, Cover, as_array

_WORTH_SAYING = 0.2  # points
_MOST_REASONS = 2


@dataclass(frozen=True)
class Hint:
    title: str
    why: str
    action: Action
    unit: str = ""  # that it is for, which may first have to be activated


def hint(view: View, chosen: str | None = None) -> Hint:
    """For the decision that the view's side faces. `chosen` is a unit that the player has picked out."""
    decision = view.asked
    if decision.kind == "act":
        return _for_acting(view)
    action = master.choose(view, Stream(0))
    if not isinstance(action, Activate):
        return Hint(*_answer_words(view, action), action)
    first = view.units[action.unit]
    unit = view.units[chosen] if chosen in decision.units else first
    if unit.broken:
        why = "It is broken, and must try to rally before it can do anything."
        found = Hint(f"{unit.name}: try to rally", why, Activate(unit.id), unit.id)
    else:
        found = _for_acting(view.activating(unit.id))
    gain, loss = stakes(view, PointValues(view, view.side, weights_for(view)), unit)
    if unit is not first:
        order = f" The master would act with {first.name} first."
    elif len(decision.units) > 1 and loss > gain:
        order = " It goes now, before the enemy can strike it."
    else:
        order = ""
    return Hint(found.title, found.why + order, found.action, unit.id)


def _for_acting(view: View) -> Hint:
    now = Situation(view, weights_for(view))
    if not is_out_of_ap(view) and (urge := instinct(view)):
        return Hint(f"{now.unit.name}: {urge.title}", urge.why, urge.action, now.unit.id)
    ranked = master.weighed(view, Stream(0))
    choice = (ranked and ranked[0][1]) or next_choice(now)
    if ranked and ranked[0][0].aim:
        now = Situation(view, now.weights, ranked[0][0].aim)
    title, why = _words(now, choice)
    # A blow or a shot may be a chance taken, and no part of the unit's role.
    plan = plan_in_words(now, with_part=choice.motive.startswith(("move", "stand")))
    if "this unit" not in plan:  # or "it" would seem to be the plan
        why = re.sub("^(That way) it ", r"\1 this unit ", re.sub("^It ", "This unit ", why))
    said = [plan, why, *_giveaways(view, choice.action)]
    if len(ranked) > 1:
        chance = min(0.99, max(0.01, ranked[0][0].chance))
        odds = f", at about {chance:.0%} to win" if is_standard(view.rules) else ""
        said.append(f"Of {len(ranked)} plans tried out it fares best{odds}.")
    return Hint(f"{now.unit.name}: {title}", " ".join(filter(None, said)), choice.action, now.unit.id)


def _giveaways(view: View, action: Action) -> Iterator[str]:
    unit, plan = view.acting, judge(view, action)
    attacks = plan.strike or isinstance(action, Soliloquy)
    silent = plan.strike and hiding.is_silent(view.rules, plan.strike.weapon)
    if unit.hidden and attacks and not silent:
        yield "That reveals it."
    elif unit.hidden and isinstance(action, Move) and hiding.exposed_on_the_way(view, unit, action.paths):
        yield "It will be revealed on the way."
    if plan.paths and (found := hiding.glimpsed_on_the_way(view, unit, plan.paths)):
        yield f"The move will reveal {' and '.join(view.units[name].name for name, _ in found)}."


def _words(now: Situation, choice: Choice) -> tuple[str, str]:
    action, view = choice.action, now.view
    target = view.units[choice.target].name if choice.target else ""
    if isinstance(action, GiveOrders):
        friend = view.after(judge(view, action)).units[action.target]
        bonuses = " and ".join(str(each.bonus) for each in friend.orders)
        return (
            f"give orders to {friend.name}",
            f"Of those within reach, {friend.name} can make most use of {bonuses}.",
        )
    if isinstance(action, SetFire | BeatOut) and (test := judge(view, action).test):
        why = "A blaze will drive them out" if isinstance(action, SetFire) else "That saves the building"
        return action.title.lower(), f"{why}, and the chance is {chance(view, test):.0%}."
    if isinstance(action, Aimed):
        return _attack_words(now, action)
    if isinstance(action, Move) and choice.motive.startswith("move"):
        then = {
            "move-to-shoot": (f", then shoot at {target}", ""),
            "move-to-speak": (f", then speak to {target}", ""),
            "move-to-fire": (", then fire the thatch", ""),
            "move-to-beat": (", then beat out the fire", "It must step clear of the enemy to do that."),
            "move-to-hold": (", then hold", "A held shot is for an enemy that moves."),
            "move-to-hide": (", then hide", "It must then be spotted before it is attacked."),
        }.get(choice.motive, ("", ""))
        return f"move{then[0]}", " ".join(filter(None, (_place_words(now, action), then[1])))
    if choice.motive == "leave":
        beaten = now.march is not None and now.march.beaten
        return "withdraw" if beaten else "get through", "It can leave the table now, and is then safe."
    if choice.motive == "break-away":
        test = judge(view, action).test
        assert test is not None
        shoots = now.fights and not now.hurrying
        why = "Its shot is worth more than its blow" if shoots else "It has no business here"
        why = "The roof is on fire over it" if should_break_away(now) else why
        return "break away", f"{why}. It has a {chance(view, test):.0%} chance to get clear."
    return {
        "walk-up": (f"close with {target}", "It can walk into contact and still have the AP to fight."),
        "pile-in": (
            f"close in on {target}",
            "That brings more figures within reach, and each adds to the attack.",
        ),
        "stand": ("stand up", "Lying down, it cannot move, and it attacks with fewer dice."),
        "seize": ("seize the stores", "It is near enough to pick up a load."),
        "land": ("land", "Too few are left to get through by water."),
        "hold": ("hold its fire", "It has no better shot now, and an enemy is likely to move into range."),
        "reload": ("reload", "It cannot fire that weapon again until it has."),
        "hide": ("hide", "It has AP to spare, and the enemy must then spot it before attacking it."),
        "hide-to-shoot": (
            "hide, then shoot",
            "A shot from hiding has a die more, and a bow does not give it away.",
        ),
        "done": ("end the activation", "Nothing that it can still pay for would leave it better off."),
    }[choice.motive]


def _attack_words(now: Situation, action: Aimed) -> tuple[str, str]:
    view, target = now.view, now.view.units[action.target]
    outlook = forecast(view, judge(view, action))
    assert outlook is not None
    if isinstance(action, Spot):
        why = f"Nobody can attack it until it is spotted. The chance is about {outlook.success:.0%}."
        return f"spot {target.name}", why
    if isinstance(action, Soliloquy):
        why = f"There is a {outlook.success:.0%} chance that it loses AP and must check its courage."
        return f"a Soliloquy Attack on {target.name}", why
    assert isinstance(action, Attack)
    verb = "shoot at" if action.shoots else "charge" if isinstance(action, Charge) else "fight"
    lost = "Vit" if target.is_character else "figures"
    each = f"{outlook.rolls} rolls, each " if outlook.rolls > 1 else ""
    why = f"It has {each}{outlook.each:.0%} to hit, for {outlook.expected_wounds:.1f} {lost} on average."
    if target.roster.wanted or target.carrying:
        why += " The battle turns on this enemy."
    if action.special:
        why += " The extra dice are worth the extra AP."
    return f"{verb} {target.name}" + (f", with {action.title}" if action.special else ""), why


def _place_words(now: Situation, move: Move) -> str:
    """The parts of a place's score that gain most by the move, leaving out what the plan has said."""
    scores = PlaceScores(now, ap_for_moving(now.view))
    end = middle([path[-1] for path in move.paths])
    there = int(distances(scores.places[: len(scores.costs)], as_array([end])).argmin())
    gains = [(float(part[there] - part[0]), name) for name, part in zip(PARTS, scores.parts, strict=True)]
    best = [name for gain, name in sorted(gains, reverse=True) if gain > _WORTH_SAYING]
    said = (_flag_neared(now, end) if name == "goal" else _reason(now, scores, name, there) for name in best)
    reasons = list(dict.fromkeys(filter(None, said)))[:_MOST_REASONS]
    return f"That way it {' and '.join(reasons)}." if reasons else ""


def _flag_neared(now: Situation, end: Point) -> str:
    """The plan names any other place that a unit is bound for."""
    if now.march or now.errand:
        return ""
    start, flags = middle(now.unit.places), now.view.terms.flags
    neared = [
        (away, flag.name) for flag in flags if (away := math.dist(end, flag.at)) < math.dist(start, flag.at)
    ]
    return f"is nearer {min(neared)[1]}" if neared else ""


def _reason(now: Situation, scores: PlaceScores, part: str, there: int) -> str:
    """Words that follow "That way it", or "" if the plan has said as much."""
    if part == "safety":
        if scores.covers[there] > scores.covers[0]:
            return f"has {Cover(scores.covers[there]).name.lower()} cover"
        unseen = np.flatnonzero((scores.own_cover[there] == UNSEEN) & (scores.own_cover[0] > UNSEEN))
        if len(unseen):
            return f"is out of sight of {_enemy_name(now, scores.enemies[unseen[0]])}"
        return "is in less danger"
    if part == "ground" and scores.post:
        return f"makes for {'a crest' if scores.post.building == OUTDOORS else 'a building'} to shoot from"
    if part in ("company", "rash"):
        if now.role == "lead" and not (now.march or now.errand):
            return ""
        guard = duties.guard_of(now.view, now.unit)
        friends: list[Unit] = [*duties.companions(now.view, now.unit)[0], *filter(None, [guard])]
        return f"stays near {friends[0].name if len(friends) == 1 else 'its friends'}"
    if part == "advance":
        return "" if scores.halt else f"closes on {_enemy_name(now, scores.enemies[0])}"
    return {
        "fire": "is farther from the fire",
        "ground": "is outdoors, free to charge",
        "menace": "threatens a charge",
        "secrecy": "stays hidden",
        "screen": "shields those who cannot fight",
        "room": "is clear of its friends' ranks",
    }[part]


def _enemy_name(now: Situation, enemy: Unit) -> str:
    shared = any(friend.name == enemy.name for friend in now.view.on_table(now.unit.side))
    return "their " * shared + enemy.name


def _answer_words(view: View, action: Action) -> tuple[str, str]:
    decision = view.asked
    match action:
        case ChooseFirst(side) if side == view.side:
            return "Go first", "It pays to strike, or to take the ground, before they do."
        case ChooseFirst():
            return "Let them go first", "It pays to see where they go, and to have the last word."
        case HeldShot():
            return "Fire", "This is the nearest that the enemy comes on this move."
        case RollAgain(yes):
            odds = f"A new roll has a {reroll_chance(view):.0%} chance to turn out well"
            scarce = ", and Luck does not come back" if decision.thanks_to == LUCK else ""
            if yes:
                return "Roll again", f"{odds}, and it is worth the try."
            return "Let it stand", f"{odds}, but too little hangs on it{scarce}."
        case Dive(yes):
            assert decision.strike is not None
            up, down = (forecast_strike(view, decision.strike, dives).success for dives in (False, True))
            odds = f"Diving takes the shot from {up:.0%} to {down:.0%}"
            if yes:
                return "Dive!", f"{odds}, which is worth it."
            return "Stand", f"{odds}, which is not worth the AP for getting up."
        case Guard(None):
            return "Nobody steps in", "The attack would cost you more if it fell on a bodyguard."
        case Guard(str(name)):
            return f"{view.units[name].name} steps in", "The attack costs you less if it falls there."
        case Ready() if view.terms.column and view.terms.column.side == view.side:
            return "Ready", (
                "The computer marches in the order that it is given. "
                "Scouts make surprise less likely, and soldiers at each end shield the bearers."
            )
    why = "Your units stand as the computer would set them down, unless you have moved them."
    return "Ready" if isinstance(action, Ready) else "Deploy the next unit", why
