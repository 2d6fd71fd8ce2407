"""The actions on offer to a unit: each with its key, its cost, and the reason if it is barred."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from skirmish.battle import actions as a
from skirmish.battle import proposals
from skirmish.battle.judge import judge
from skirmish.battle.position import gap
from skirmish.battle.rules.break_away import pinned_figures
from skirmish.battle.rules.checks import figure
from skirmish.battle.rules.movement import exits
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.table.layout import Edge

_MOST_TARGETS = 12  # the nearest, which decide whether a command is lit


@dataclass(frozen=True)
class Command:
    name: str
    key: str
    ap: str
    tip: str
    aimed: Callable[[str], a.Action] | None = None  # at the enemy that is clicked
    action: a.Action | None = None
    barred: str = ""
    targets: tuple[str, ...] = ()


def commands_for(view: View, ranged: str, close: str) -> list[Command]:
    """`ranged` and `close` name the weapons in hand. The numbers are those of the rules in force."""
    r, s = view.rules, view.rules.special

    def aimed(name: str, key: str, ap: float, tip: str, make: Callable[[str], a.Action]) -> Command:
        return Command(name, key, figure(ap), tip, aimed=make)

    def instant(name: str, key: str, ap: float, tip: str, action: a.Action) -> Command:
        return Command(name, key, figure(ap), tip, action=action)

    charge = (
        f"Rush straight into contact and attack, with {_more(r.charge.damage, r.charge.goes_to)}. "
        f"The run costs {r.charge.pace:.0%} of the usual AP."
    )
    offered = [
        aimed(
            "Shoot", "s", r.shooting.ap, "Shoot at an enemy in sight and range.", lambda t: a.Shoot(t, ranged)
        ),
        replace(
            aimed("Charge", "c", 0, charge, lambda t: a.Charge(t, close)), ap=f"{figure(r.charge.least_ap)}+"
        ),
        aimed(
            "Precision Attack",
            "p",
            s.precision_ap,
            f"A shot with {_more(s.precision_dice, s.precision_to)}.",
            lambda t: a.Shoot(t, ranged, "precision"),
        ),
        aimed(
            "Fight",
            "f",
            r.close_combat.ap,
            "Attack an enemy in base contact, or walk up to one first.",
            lambda t: a.Fight(t, close),
        ),
        aimed(
            "Concentrated Fire",
            "v",
            s.concentrated_ap,
            f"A volley with {_more(s.concentrated_dice, s.concentrated_to)}, and no move.",
            lambda t: a.Shoot(t, ranged, "concentrated"),
        ),
        aimed(
            "Measured Strike",
            "m",
            s.measured_ap,
            f"A blow with {_more(s.measured_dice, s.measured_to)}.",
            lambda t: a.Fight(t, close, "measured"),
        ),
        instant(
            "Hold Action",
            "o",
            s.hold_ap + r.shooting.ap,
            "End the activation, keeping one shot for an enemy that moves in sight.",
            a.Hold(ranged),
        ),
        instant(
            "Break away",
            "b",
            r.close_combat.break_away_ap,
            "Roll Agility to be free to leave close combat.",
            a.BreakAway(),
        ),
        aimed(
            "Spot", "l", r.spotting.ap, "Look for a hidden enemy. Each further try adds to your dice.", a.Spot
        ),
        aimed(
            "Soliloquy",
            "q",
            s.soliloquy_ap,
            "Mind against Resolve, as your attack. The target loses AP and checks its courage.",
            a.Soliloquy,
        ),
        instant("Show itself", "h", 0, "Set this blind's figures down on the table.", a.ShowItself())
        if view.acting.blind
        else instant(
            "Hide", "h", r.hiding.ap, "A hidden unit cannot be attacked until it is spotted.", a.Hide()
        ),
        instant("Land", "u", r.canoes.land_ap, "Step ashore, and leave the canoes for good.", a.Land())
        if view.acting.afloat and not view.acting.prone
        else instant(
            "Stand up",
            "u",
            r.movement.stand_up,
            "A prone unit cannot move, and attacks with fewer dice.",
            a.StandUp(),
        ),
    ]
    if (
        not view.acting.carrying and view.terms.sides[view.side].goal.kind == "raid"
    ):  # nothing to leave with yet
        seize = instant(
            "Seize stores", "x", r.goals.seize_ap, "Pick up a load, to carry off your edge.", a.Seize()
        )
        return [_judged(view, command) for command in (*offered, seize)]
    return [*(_judged(view, command) for command in offered), _leaving(view)]


def _more(dice: int, roll: str) -> str:
    return f"{dice} more dice to hit" if roll == "hit" else f"{dice} more damage dice"


def refusal(view: View, action: a.Action) -> str:
    try:
        judge(view, action)
    except a.Illegal as why:
        return str(why)
    return ""


def leave_by(view: View, edge: Edge) -> a.Move | None:
    paths = proposals.off_the_table(view, view.acting, edge)
    return a.Move(paths, leave=True) if paths else None


def walk_up(view: View, enemy: Unit) -> a.Move | None:
    """A move into contact that leaves the AP for a blow."""
    unit, spare = view.acting, view.turn.ap - view.rules.close_combat.ap
    if (
        enemy.hidden
        or unit.blind
        or view.turn.attacked
        or gap(unit, enemy) * view.footing(unit).cheapest > spare
    ):
        return None
    paths = proposals.closing_with(view, unit, enemy, spare, pinned_figures(view))
    return a.Move(paths) if paths and not refusal(view, a.Move(paths)) else None


def _judged(view: View, command: Command) -> Command:
    if command.action:
        return replace(command, barred=refusal(view, command.action))
    assert command.aimed is not None
    # The reason that helps is the one for the nearest enemy that the command is meant for.
    enemies = sorted(
        view.enemies(view.acting), key=lambda e: (e.hidden != (command.name == "Spot"), gap(view.acting, e))
    )
    reasons = {enemy.id: refusal(view, command.aimed(enemy.id)) for enemy in enemies[:_MOST_TARGETS]}
    fights = command.name == "Fight"
    targets = tuple(
        name for name, why in reasons.items() if not why or (fights and walk_up(view, view.units[name]))
    )
    return replace(
        command, targets=targets, barred="" if targets else next(iter(reasons.values()), "There is no enemy.")
    )


def _leaving(view: View) -> Command:
    options = []
    for edge, status in reversed(exits(view, view.acting).items()):
        name = "Get through" if status == "through" else "Withdraw"
        tip = f"Walk off the {edge} edge. The unit is then safe, and takes no further part."
        move = leave_by(view, edge)
        options.append(
            Command(
                name,
                "x",
                "",
                tip,
                action=move,
                barred=refusal(view, move) if move else "There is no way to that edge.",
            )
        )
    return next((command for command in options if not command.barred), options[0])
