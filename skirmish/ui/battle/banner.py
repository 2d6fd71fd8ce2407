"""The strip above the table: the round, whose turn it is, what to do next, and how the sides stand."""

from pygame import Rect

from skirmish.battle.goals import goal_of, goal_words
from skirmish.battle.position import Position
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.ui.battle.orders import Orders
from skirmish.ui.kit.widgets import Deed, Spot, Ui, columns

HEIGHT = 56
Tool = tuple[str, str, Deed, str, bool]  # label, key, deed, why it is barred, whether it is on


def next_step(orders: Orders) -> str:
    unit, view = orders.unit, orders.acting
    if orders.asked == "deploy":
        if unit and unit.hidden and not all(map(orders.view.table.cover_at, unit.places)):
            return f"Deploy: {unit.name} is out of cover, and is revealed if an enemy sees it."
        if orders.view.terms.sides[orders.side].scouted:
            return "Deploy: drag units within the lit area. Each circle takes one, as a blind."
        return "Deploy: drag your units within the lit area, then press Ready."
    if orders.asked not in ("activate", "act"):
        return "Answer the question on the table."
    if unit is None:
        return "Your turn: click one of your ringed units."
    if view is None:
        return f"{unit.name}: try to rally."
    if orders.draft is not None:
        return "Drag each figure to its place, then make the move."
    if orders.command and not orders.command.aimed:
        return f"Press {orders.command.name} again to leave the battle. Right-click to cancel."
    if orders.command:
        return f"{orders.command.name}: click a ringed enemy. Right-click to cancel."
    if unit.prone:
        return f"{unit.name}: stand up to move" + (
            "." if view.turn.attacked else ", or click an enemy to attack."
        )
    if view.turn.attacked or view.turn.ap < min(view.rules.shooting.ap, view.rules.close_combat.ap):
        return (
            f"{unit.name}: move on, or end the activation."
            if view.turn.ap >= 0.5
            else f"{unit.name}: end the activation."
        )
    deed = "attack or spot" if any(enemy.hidden for enemy in view.enemies(unit)) else "attack"
    return f"{unit.name}: click the ground to move, or an enemy to {deed}."


def draw_banner(
    ui: Ui,
    strip: Rect,
    position: Position,
    viewer: int,
    whose: int | None,
    words: str,
    tools: list[Tool],
    trouble: str,
) -> None:
    ui.sheet(strip, floats=False)
    terms, room = position.terms, strip.inflate(-ui.px(24), -ui.px(10))
    ui.text(
        f"Round {position.round} of {terms.rounds}" if position.round else "Deployment",
        room.topleft,
        20,
        style="bold",
        width=ui.px(134),
    )
    ui.text(terms.name, room.bottomleft, 15, FADED, "italic", "bottomleft", ui.px(134))
    row = Rect(0, 0, ui.px(62) * len(tools), ui.px(30))
    row.midright = room.midright
    for cell, (label, key, deed, barred, chosen) in zip(
        columns(row, len(tools), ui.px(5)), tools, strict=True
    ):
        ui.button(cell, label, deed, barred=barred, chosen=chosen, size=15, tip=f"Key: {key.title()}")
        ui.keys[key] = ui.spots[-1]
    left, width = room.left + ui.px(146), row.left - room.left - ui.px(158)
    ui.text(words, (left, room.top), 19, FADED if whose is None else SIDE_COLOURS[whose], "bold", width=width)
    if trouble:
        box = ui.text(
            f"The battle is not being saved. {trouble}",
            (left, room.bottom),
            15,
            BLOOD,
            "bold",
            "bottomleft",
            width,
        )
        ui.spots.append(Spot(box, tip=trouble))
        return
    ours, theirs = (
        f"{goal_words(position, k, own=k == viewer)}; score {goal_of(position, k).score():.0f}"
        for k in (viewer, 1 - viewer)
    )
    luck = f"; Luck {position.luck_left(viewer)}" * bool(terms.sides[viewer].luck)
    box = ui.text(
        f"You: {ours}{luck}.   They: {theirs}.", (left, room.bottom), 15, anchor="bottomleft", width=width
    )
    end = "the better score wins" if terms.stalemate is None else f"{terms.sides[terms.stalemate].name} wins"
    tip = f"You: {ours}. They: {theirs}. If time runs out, {end}. Scores count enemy losses."
    ui.spots.append(Spot(box, tip=tip))
