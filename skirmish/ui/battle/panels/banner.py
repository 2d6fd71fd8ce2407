"""The strip above the table: the round, whose turn it is, what to do next, and how the sides stand."""

from dataclasses import replace

from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.engine.position import Position
from skirmish.battle.goals import goal_of, goal_words
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.play.ground import will_burn
from skirmish.reports.refereeing import goal_in_public
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.battle.panels.nerve_gauge import draw_gauges
from skirmish.ui.kit.layout import Box, Button
from skirmish.wording import counted

HEIGHT = 76


def next_step(orders: OrderInput) -> str:
    unit, view = orders.unit, orders.acting
    if orders.marching:
        return "Order of march: choose your scouts and who goes first, at the right. Then press Ready."
    if orders.asked == "deploy":
        if not orders.may_place:
            return "Your units are in their places. Press Ready."
        if unit and unit.hidden and not all(map(orders.view.table.cover_at, unit.places)):
            return f"Deploy: {unit.name} is out of cover, and is revealed if an enemy sees it."
        if orders.view.terms.sides[orders.side].scouted:
            return "Deploy: drag units within the lit area. Each circle takes one, as a blind."
        return "Deploy: drag your units within the lit area, then press Ready."
    if orders.asked not in ("activate", "act"):
        return "Answer the question at the right."
    if unit is None:
        return "Your turn: click one of your ringed units."
    if view is None:
        return f"{unit.name}: try to rally."
    if orders.offer and orders.offer.shown.loses:
        return "That is a losing trade. Choose a way at the right, or right-click to cancel."
    if orders.offer:
        return "Click the enemy again for the marked way, or choose another at the right."
    if orders.draft is not None:
        return "Drag each figure to its place, then make the move."
    if orders.command and not orders.command.aimed:
        does = "stay in the fire" if orders.command.action == EndActivation() else "leave the battle"
        return f"Press {orders.command.name} again to {does}. Right-click to cancel."
    if orders.command:
        whom = "friend" if orders.choosing_a_friend else "enemy"
        return f"{orders.command.name}: click a ringed {whom}. Right-click to cancel."
    if will_burn(view, view.acting):
        return f"{unit.name}: the building will burn those inside as this round ends."
    if orders.suggested and (standing := orders.auto.standing.get(unit.roster.id)):
        why = "could attack" if orders.auto.would_waste(orders.view, unit) else "is held up"
        return f"{unit.name} {why}, so its order to {standing} waits for you."
    if view.turn.attacked or view.turn.ap < min(view.rules.shooting.ap, view.rules.close_combat.ap):
        may_move = view.turn.ap >= 0.5 and not view.turn.rooted
        return f"{unit.name}: {'move on, or ' * may_move}end the activation."
    callback = "attack or spot" if any(enemy.hidden for enemy in view.enemies(unit)) else "attack"
    other = ", or choose another unit" if orders.suggested and len(orders.choices) > 1 else ""
    if unit.is_follower:
        return f"{unit.name}: click the ground to move{other}."
    return f"{unit.name}: click the ground to move or an enemy to {callback}{other}."


def _goal(position: Position, side: int, own: bool) -> str:
    """The goal in words. "None yet" stops the score from being mistaken for points from flags."""
    goal = goal_of(position, side)
    done, needed = goal.progress()
    return goal_words(position, side, own) + " (none yet)" * bool(goal.scores_flags and needed and not done)


def _flags(position: Position) -> str:
    worths = sorted({flag.points for flag in position.terms.flags})
    if not worths:
        return ""
    least = f"{worths[0]} {'or' if len(worths) == 2 else 'to'} " * (len(worths) > 1)
    return f"   A flag gives {least}{counted(worths[-1], 'point')} a round."


def draw_banner(
    strip: Box,
    position: Position,
    viewer: int,
    status: tuple[str, int | None],
    tools: list[Button],
    trouble: str,
    over: bool,
    public: bool = False,
) -> None:
    """Draws the strip above the table. `status` is what is going on, and whose turn it is."""
    words, whose = status
    ui, terms, room = strip.ui, position.terms, strip.inset(12, 5)
    ui.sheet(strip, floats=False)
    draw_gauges(room.take_bottom(19, gap=1), position, viewer, over, public)
    when, headline = room.take_left(134, gap=12), room.row(25, gap=2)
    row = headline.take_right(62 * len(tools), gap=12)
    stage = f"Round {position.round} of {terms.rounds}" if position.round else "Deployment"
    when.row(25, gap=2).label(stage, 20, style="bold")
    when.label(terms.name, 15, FADED, "italic")
    for cell, tool in zip(row.columns(len(tools), gap=5), tools, strict=True):
        cell.buttons(replace(tool, key="", tip=f"Key: {tool.key.title()}"), size=15)
        ui.keys[tool.key] = ui.spots[-1]
    headline.label(words, 19, FADED if whose is None else SIDE_COLOURS[whose], "bold")
    if trouble:
        room.label(f"The battle is not being saved. {trouble}", 15, BLOOD, "bold").tip(trouble)
        return
    ours, theirs = (_goal(position, k, own=k == viewer) for k in (viewer, 1 - viewer))
    scores = " to ".join(f"{goal_of(position, k).score():.0f}" for k in (viewer, 1 - viewer))
    luck = f"; Luck {position.luck_left(viewer)}" if terms.sides[viewer].luck else ""
    end, decides = f"Score if time runs out: {scores}", "the score decides"
    if any(goal_of(position, side).marches for side in (0, 1)):
        end, decides = "", "the score decides, but gives no victory to a side that had to get through"
    if terms.stalemate is not None:
        end = f"Time is on {'your' if terms.stalemate == viewer else 'their'} side"
        decides = f"it is victory for {terms.sides[terms.stalemate].name}"
    words = f"You: {ours}{luck}.   They: {theirs}.{f'   {end}.' if end else ''}{_flags(position)}"
    if public:
        words = "   ".join(f"{terms.sides[k].name}: {goal_in_public(position, k)}." for k in (0, 1))
    room.label(words, 15).tip(
        f"{words} At the last round's end {decides}. A score counts the enemy's losses, and any flags."
    )
