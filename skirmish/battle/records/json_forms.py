"""Actions and views as JSON, for other programs. Keys may be added here, but never changed."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, asdict, fields
from functools import cache
from typing import Any, TypedDict

from pydantic import create_model

from skirmish.battle.actions import all_kinds
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.decisions import Decision
from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.state import Plan, Result
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.odds.forecast import forecast
from skirmish.battle.rules.spoils import lying_loads
from skirmish.files.errors import BadInput, look_up, within
from skirmish.files.models import FileModel, check

ActionJson = dict[str, Any]  # its tag under "action", and its fields
_STATES = ("afloat", "blind", "broken", "captive", "cowering", "done", "hidden", "holding", "prone")


class UnitJson(TypedDict):
    id: str
    name: str
    side: int
    status: str
    places: list[list[float]]
    radius: float
    vit: int
    points: int
    leader: bool
    carrying: str
    states: list[str]
    moved: bool
    empty: dict[str, float]
    orders: list[str]
    profile: dict[str, Any] | None


class ResultJson(TypedDict):
    winner: int | None
    ending: str
    rounds: int
    scores: list[float]
    fates: dict[str, list[str]]


class ViewJson(TypedDict):
    side: int
    round: int
    rounds: int
    deciding: int | None
    decision: dict[str, Any] | None
    active: str | None
    ap: float | None
    units: list[UnitJson]
    sides: list[dict[str, Any]]
    objectives: list[dict[str, Any]]
    table: dict[str, Any]
    result: ResultJson | None


class OddsJson(TypedDict):
    ap: float
    success: float | None
    wounds: list[float] | None


def action_json(action: Action) -> ActionJson:
    return {"action": action.tag, **{name: _listed(value) for name, value in vars(action).items()}}


def action_from(document: object) -> Action:
    given = document if isinstance(document, Mapping) else {}
    if "action" not in given or not all(isinstance(key, str) for key in given):
        raise BadInput('an action is a dictionary such as {"action": "shoot", "target": "askaris"}.')
    kind = look_up("action", str(given["action"]), {kind.tag: kind for kind in all_kinds(real_table=True)})
    values = {key: value for key, value in given.items() if key != "action"}
    with within(kind.tag):
        return kind(**dict(check(_model_of(kind), values)))


@cache
def _model_of(kind: type[Action]) -> type[FileModel]:
    keys: Any = {f.name: (f.type, ... if f.default is MISSING else f.default) for f in fields(kind)}
    return create_model(kind.__name__, __base__=FileModel, **keys)


def view_json(view: View) -> ViewJson:
    terms, layout = view.terms, view.terms.layout
    terrain = [piece.entry() for piece in layout.pieces]
    lying = {load.name: at for load, at in lying_loads(view)}
    return {
        "side": view.side,
        "round": view.round,
        "rounds": terms.rounds,
        "deciding": view.deciding,
        "decision": _decision_json(view.decision) if view.decision else None,
        "active": view.active,
        "ap": view.activation.ap if view.activation else None,
        "units": [_unit_json(unit, view.side) for unit in view.units.values()],
        "sides": [_side_json(view, side) for side in (0, 1)],
        "objectives": [
            _plain(asdict(each) | {"at": lying.get(each.name) if each.stores else each.at})
            for each in terms.objectives
        ],
        "table": {"width": layout.width, "depth": layout.depth, "region": layout.region, "terrain": terrain},
        "result": result_json(view.result) if view.result else None,
    }


def _unit_json(unit: Unit, side: int) -> UnitJson:
    profile = {key: getattr(unit.profile, key) for key in ("name", "kind", "ap", "s", "ag", "m", "rs", "vit")}
    weapons = [
        {key: getattr(w, key) for key in ("name", "range", "damage", "accuracy", "sweep")}
        | {"abilities": list(map(str, w.abilities))}
        for w in unit.profile.weapons
    ]
    abilities = [str(ability) for trait in unit.profile.traits for ability in trait.abilities]
    traits = [trait.name for trait in unit.profile.traits]
    gear = {"weapons": weapons, "traits": traits, "abilities": abilities}
    return {
        "id": unit.id,
        "name": unit.name,
        "side": unit.side,
        "status": unit.status,
        "places": _plain(unit.places),
        "radius": unit.radius,
        "vit": unit.vit,
        "points": unit.roster.points,
        "leader": unit.roster.leader,
        "carrying": unit.carrying,
        "states": [state for state in _STATES if getattr(unit, state)],
        "moved": unit.moved,
        "empty": dict(unit.empty),
        "orders": [str(each.bonus) for each in unit.orders],
        "profile": None if unit.blind and unit.side != side else profile | gear,
    }


def _side_json(view: View, number: int) -> dict[str, Any]:
    side = view.terms.sides[number]
    return {
        "name": side.name,
        "edge": side.edge,
        "deploy": _plain(side.areas),
        "goal": _plain(asdict(side.goal) | {"units": [id for id, _ in side.goal.units]}),
        "score": goal_of(view, number).score(),
        "luck": view.luck_left(number),
        "temperament": side.temperament,
    }


def _decision_json(decision: Decision) -> dict[str, Any]:
    strike, roll = decision.strike, decision.roll
    attack = None
    if strike:
        attack = {key: getattr(strike, key) for key in ("mode", "attacker", "target")}
        attack |= {"weapon": strike.weapon.name, "answers": strike.answers}
    purpose = roll and (roll.purpose if isinstance(roll, Rolled) else "fate")
    return {"kind": decision.kind, "units": list(decision.units), "attack": attack, "roll": purpose}


def result_json(result: Result) -> ResultJson:
    found: ResultJson = _plain(asdict(result))
    return found


def odds_json(view: View, plan: Plan, dives: bool) -> OddsJson:
    outlook = forecast(view, plan, dives)
    wounds = None if outlook is None or outlook.wounds is None else outlook.wounds.tolist()
    return {"ap": plan.ap, "success": outlook.success if outlook else None, "wounds": wounds}


def _listed(value: Any) -> Any:
    """Nested tuples as nested lists. For paths, it is several times as quick as `_plain`."""
    if not isinstance(value, tuple):
        return value
    return list(map(_listed, value)) if value and isinstance(value[0], tuple) else list(value)


def _plain(value: Any) -> Any:
    return json.loads(json.dumps(value))
