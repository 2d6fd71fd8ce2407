from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli import options
from skirmish.cli.options import Json, RulesFile, ScenarioName, Seed, argument, number, option, print_json
from skirmish.files.errors import BadInput, choose, look_up
from skirmish.wording import counted

if TYPE_CHECKING:
    from skirmish.battle.engine.action import Action
    from skirmish.battle.engine.state import State
    from skirmish.battle.odds.forecast import Forecast

_ACTIONS = ("shoot", "fight", "charge", "spot", "courage")
_SUCCESS = {"hit": "to hit", "spot": "to spot", "courage": "to pass"}


def odds(
    scenario: ScenarioName,
    action: Annotated[str, argument("ACTION", "shoot, fight, charge, spot or courage.")],
    unit: Annotated[str, argument("UNIT", "The id of the unit that acts.")],
    target: Annotated[str | None, argument("[TARGET]", "The id of its target.")] = None,
    special: Annotated[str | None, option("NAME", "precision, measured or concentrated.")] = None,
    dive: Annotated[bool, typer.Option("--dive", help="A target that may choose does dive.")] = False,
    attempt: Annotated[int, number(1, 100, "The Nth try at spotting.")] = 1,
    trials: Annotated[int, number(0, 1_000_000, "Also play the action N times in the engine.")] = 0,
    seed: Seed = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Give the exact odds of one action, in the position as it is set up.

    Example: skirmish odds jungle-ambush courage bearers
    """
    from skirmish.battle.engine.decisions import Illegal
    from skirmish.battle.engine.state import State
    from skirmish.battle.odds.forecast import forecast
    from skirmish.battle.odds.tolls import tolls_of
    from skirmish.battle.odds.trials import Trial
    from skirmish.dice.streams import Stream

    loaded = options.scenario_called(scenario, rules)
    state = State(loaded.terms, loaded.units, Stream(0))
    try:
        trial = Trial(state, _placed(state, unit), _action(state, action, target, special), attempt)
    except Illegal as barred:
        print_json({"legal": False, "reason": str(barred)}) if json else print(f"Not allowed. {barred}")
        return
    outlook = forecast(trial.state, trial.plan, dive)
    assert outlook is not None
    answer = _answer(trial.plan.ap, outlook)
    if tolls := tolls_of(trial.state, trial.plan, dive):
        answer["breaks"] = {"target": tolls[0].breaks, "attacker": tolls[1].breaks}
    if trials:
        successes, wounds = trial.sample(trials, options.seed_or_fresh(seed), dive)
        answer["sampled"] = {"success": successes / trials}
        if "wounds" in answer:
            answer["sampled"]["wounds"] = [wounds[k] / trials for k in range(len(answer["wounds"]))]
    print_json(answer) if json else print(_in_words(answer, outlook))


def _placed(state: "State", name: str) -> str:
    unit = look_up("unit", name, {id: unit for id, unit in state.units.items() if not unit.roster.decoy})
    if not unit.fighting:
        raise BadInput(f'"{unit.id}" has no place on the table. Give it one with `at`.')
    return unit.id


def _action(state: "State", name: str, target: str | None, special: str | None) -> "Action | None":
    from skirmish.battle.actions import kinds_of
    from skirmish.battle.actions.charge import Charge
    from skirmish.battle.actions.fight import Fight
    from skirmish.battle.actions.shoot import Shoot
    from skirmish.battle.actions.spot import Spot
    from skirmish.battle.engine.decisions import Illegal
    from skirmish.battle.engine.strikes import SPECIAL_NAMES

    name = choose("action", name, _ACTIONS)
    kind = choose("special action", special, SPECIAL_NAMES) if special else None
    if kind and name in ("spot", "courage"):
        raise BadInput(f"--special is for attacks, not for {name}.")
    if name == "courage":
        if target:
            raise BadInput("courage takes no target.")
        return None
    if not target:
        raise BadInput(f"{name} needs a TARGET: the id of an enemy unit.")
    if name == "spot":
        return Spot(_placed(state, target))
    aim = _placed(state, target)
    for attack in (
        kinds_of(Shoot) if name == "shoot" else kinds_of(Fight) if name == "fight" else kinds_of(Charge)
    ):
        if attack.special == kind:
            return attack(aim)
    raise Illegal(f"A {'shot' if name == 'shoot' else name} cannot be combined with that special action.")


def _answer(ap: float, outlook: "Forecast") -> dict[str, Any]:
    test = outlook.test
    answer: dict[str, Any] = {"legal": True, "ap": round(ap, 6), "dice": test.pool.dice}
    modifiers = {"dice": test.pool.parts}
    if test.against:
        answer["against"], modifiers["against"] = test.against.dice, test.against.parts
    answer["success"] = outlook.success
    if outlook.wounds is not None:
        answer["wounds"] = outlook.wounds.tolist()
    return answer | {"modifiers": modifiers}


def _in_words(answer: dict[str, Any], outlook: "Forecast") -> str:
    test, damage, sampled = outlook.test, outlook.damage, answer.get("sampled")
    lines = [f"{test.unit.name}: {counted(test.pool.dice, 'die', 'dice')} ({test.pool})"]
    if test.opponent and test.against:
        lines.append(f"{test.opponent.name}: {counted(test.against.dice, 'die', 'dice')} ({test.against})")
    cost = f", for {answer['ap']:g} AP" if answer["ap"] else ""
    lines.append(f"{outlook.success:.1%} {_SUCCESS[test.purpose]}{cost}")
    if sampled:
        lines[-1] += f" (played: {sampled['success']:.1%})"
    if damage and test.opponent:
        lines.append(f"Damage: {damage.pool} against {damage.against}, and more for a good hit")
        lines.append("Vit lost:" if test.opponent.is_character else "Figures lost:")
        for lost, chance in enumerate(answer["wounds"]):
            played = f" (played: {sampled['wounds'][lost]:.1%})" if sampled else ""
            lines.append(f"{lost:>4} {chance:7.1%}{played}")
        lines.append(
            "To break or fall: target {target:.1%}, attacker {attacker:.1%}".format(**answer["breaks"])
        )
    return "\n".join(lines)
