"""What a computer's explorer answers when the game asks."""

from math import fsum

from skirmish.expedition import company
from skirmish.expedition.computer.styles import Style
from skirmish.expedition.goods import SOLDIERS, mouths, total
from skirmish.expedition.outfits import months_of_food
from skirmish.expedition.rules import events, peoples, quick
from skirmish.expedition.rules.encounters import mustered, strength_of
from skirmish.expedition.rules.parley import Parley
from skirmish.expedition.rules.prisoners import Prisoners, affordable, ransom_of
from skirmish.expedition.schema.events import Choice, Effect
from skirmish.expedition.state import Plan, Question
from skirmish.expedition.world import World

_VITAL = ("die", "dead", "captured", "retire", "ambush")  # a roll that mentions these gets the last Luck
_HOPELESS, _RISKY = 2.0, 0.9  # odds
_LIKELY = 0.8
# The rough value of each outcome, in points.
_FATES = {"dies": -1.5, "leaves": -1.0, "sickens": -0.8, "recovers": 0.8, "learns": 0.2, "is-scarred": -0.3}
_GIFT, _MONTH_OF_FOOD, _SICK_EXPLORER, _FIGHT = 0.25, 3.0, -5.0, -4.0
_DEAD_EXPLORER, _TRUST, _WISH = -60.0, 0.25, 0.75


def answer_to(world: World, question: Question, style: Style, plan: Plan) -> str:
    keys = [option.key for option in question.options if not option.barred]
    wanted = _preferences(world, question, style, plan, keys)
    return next((key for key in wanted if key in keys), keys[0])


def _preferences(
    world: World, question: Question, style: Style, plan: Plan, keys: list[str]
) -> tuple[str, ...]:
    """Answers in order of preference. If none is available, the first available option is taken."""
    fierce = style.bullies or not style.wary
    match question.kind:
        case "load" | "prisoners" | "captives" if style.callous:
            return ("abandon", "leave", "sell")
        case "desert":
            return ("stop",) if style.wary and not plan.homeward else ("enter",)
        case "policy":
            return ("incite", "armed") if fierce else _policies(world, plan)
        case "parley" if not fierce:
            step = world.state.agenda[0]
            assert isinstance(step, Parley)
            return ("tribute", "round") if style.pays or _odds(world, step.foes.warriors) > _RISKY else ()
        case "aftermath":
            fed = months_of_food(world.player.have) > 3
            return ("pursue",) if fierce else ("mercy",) * fed
        case "prisoners":
            return ("rescue",) if fierce or _rescue_pays(world, question) else ("ransom", "leave")
        case "captured":
            return ("ransom", "swap", "rescue")
        case "captives":
            hungry = months_of_food(world.player.have) < 2
            return ("exchange", "sell" if fierce or hungry else "release")
        case "load":
            can_wait = (
                style.wary and months_of_food(world.player.have) > 1 and world.has_water(world.player.at)
            )
            return ("wait",) if can_wait else ("shoulder", "abandon")
        case "event":
            choices = next(
                event for event in events.all_events(world) if event.title == question.title
            ).choices
            worths = {key: _worth(world, choices[int(key)], style) for key in keys if int(key) < len(choices)}
            return tuple(sorted(worths, key=lambda key: -worths[key]))
        case "luck" if style.wary and keys[1] == "luck" and world.player.luck == 1:
            return ("luck",) * any(word in question.text.lower() for word in _VITAL)
        case "luck" | "know":
            return (keys[1],)
    return ()


def _odds(world: World, warriors: int) -> float:
    return warriors / strength_of(world, world.player.have)


def _rescue_pays(world: World, question: Question) -> bool:
    """Whether a rescue is likely to do better than the ransom, or than leaving those whom it cannot buy."""
    if question.encounter is None:
        return False
    step = world.state.agenda[0]
    assert isinstance(step, Prisoners)
    held, results = (
        company.held_at(world.player, step.prison),
        quick.column(world.tables.quick, question.encounter),
    )
    bought, soldiers = affordable(world, held), total(world.player.have, *SOLDIERS)
    loot = _GIFT * step.loot.get("gifts", 0) + _MONTH_OF_FOOD * step.loot.get("rations", 0) / mouths(
        world.player.have
    )
    by_force = fsum(
        (result.winner == "expedition") * (len(held) + loot)
        - (
            soldiers * sum(result.soldiers)
            - _DEAD_EXPLORER * sum(result.explorer[:2])
            - _SICK_EXPLORER * result.explorer[2]
        )
        / 100
        for result in results
    )
    return by_force / len(results) > len(bought) - _GIFT * sum(ransom_of(world, person) for person in bought)


def _policies(world: World, plan: Plan) -> tuple[str, ...]:
    people = world.here.people
    assert people is not None
    hopeless = _odds(world, mustered(world, people.warriors)) > _HOPELESS
    if (hopeless or world.state.turn in people.enemies) and world.player.at not in plan.shunned:
        plan.shunned.append(world.player.at)  # avoid this hex unless there is no other way
        return ("want", "withdraw")
    gifts_will_do = peoples.chances(world, "gifts")["N"] > _LIKELY
    return ("gifts", "want", "fortify") if gifts_will_do else ("want", "gifts", "fortify")


def _worth(world: World, choice: Choice, style: Style) -> float:
    def of(effect: Effect) -> float:
        food = effect.food - effect.months / 2
        heads = sum(effect.join.values()) - effect.desert - 0.7 * effect.sick
        fights, find = bool(effect.raiders or effect.animal), 1 + effect.points if effect.find else 0
        dangers = _SICK_EXPLORER * (effect.explorer == "sickens") + _FIGHT * fights
        gains = _MONTH_OF_FOOD * food + _GIFT * effect.gifts + 0.4 * effect.word + find
        people = _FATES.get(effect.who or "", 0) + 20 * heads / max(20, mouths(world.player.have))
        people += _TRUST * (effect.trust + 4 * effect.all_trust) + _WISH * (
            effect.mends + (effect.wish == "met")
        )
        return gains + people + dangers * style.wary

    passes = (7 - events.needed(world, choice)) / 6
    price = _GIFT * choice.gifts + _MONTH_OF_FOOD * choice.food
    return passes * of(choice.then) + (1 - passes) * of(choice.otherwise or choice.then) - price
