"""The battle's own dialogs: the briefing, the list of keys, the pause menu and the result."""

from collections import Counter
from functools import partial

from pygame import Rect

from skirmish.ai.levels import HUMAN, LEVELS
from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.goals import goal_words
from skirmish.battle.judge import refusal
from skirmish.battle.narration import verdict
from skirmish.battle.terms import FATES
from skirmish.battle.views import View
from skirmish.draw.colours import BLOOD, FADED, INK, SIDE_COLOURS
from skirmish.draw.marks import mark
from skirmish.ui.app import App, Dialog
from skirmish.ui.battle.host import Exits, Host
from skirmish.ui.battle.orders import Orders
from skirmish.ui.battle.unit_card import STATES
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.widgets import Deed, Spot, Ui, columns
from skirmish.ui.matches.slots import named_slot

KEYS = {
    "Click": "choose a unit, move it, or attack",
    "Drag a unit": "move it there",
    "Shift-click": "add a waypoint",
    "Ctrl-drag": "one figure of a group",
    "Right-click, Esc": "cancel",
    "Wheel, + and −": "zoom; Home shows the whole table",
    "Drag the ground": "pan, as do the arrow keys",
    "Tab": "next unit",
    "Enter": "end the activation",
    "Red letters": "the actions on the unit's card",
    "Y and N": "answer a question",
    "Z": "undo, back to the last roll or reveal",
    "I": "a hint: what the computer would do, and why",
    "T": "tape measure",
    "Space": "skip what is being played out",
    "G": "change the speed",
    "F1, F11": "this list; full screen",
}
_CHALK = (
    "The white outline is how far the unit can go, and the gold one how far it can go and still shoot. "
    "Blue rings are close and full range. A line of sight is blue, gold or red for no, soft or hard cover."
)


def briefing(app: App, view: View) -> Dialog:
    terms, side = view.terms, view.terms.sides[view.side]
    aim = (
        f"You play {side.name}, and must {goal_words(view, view.side)}. "
        f"The enemy must {goal_words(view, 1 - view.side, own=False)}. There are {terms.rounds} rounds."
    )
    text = "\n".join(filter(None, (terms.about, side.briefing, aim)))
    return dialogs.message(
        app, terms.name, text, ("To the table", None), ("How to play", lambda: app.open(keys(app)))
    )


def keys(app: App) -> Dialog:
    def draw(ui: Ui) -> None:
        step = ui.px(24)
        room = dialogs.open_sheet(ui, "How to play", 940, step * len(KEYS) + ui.px(50))
        left, right = columns(room, 2, ui.px(30))
        for number, (key, meaning) in enumerate(KEYS.items()):
            ui.text(key, (left.left + ui.px(140), left.top + number * step), 16, BLOOD, "bold", "topright")
            ui.text(
                meaning, (left.left + ui.px(152), left.top + number * step), 16, width=left.width - ui.px(152)
            )
        y = ui.paragraph(_CHALK, Rect(right.topleft, (right.width, 0)), 16) + ui.px(12)
        for name, meaning in STATES.items():
            ui.surface.blit(mark(name, ui.px(22)), (right.left, y))
            y = ui.paragraph(
                meaning, Rect(right.left + ui.px(32), y, right.width - ui.px(32), 0), 16
            ) + ui.px(7)
        dialogs.answer_row(app, ui, room, [("Close", None)])

    return draw


def pause(app: App, host: Host, orders: Orders, exits: Exits) -> Dialog:
    view, leave, disclosure = orders.view, exits.leave, host.disclosure()
    side, over = orders.side, "The battle is over." if view.result else ""
    seed = f"Seed {disclosure[0]} · " if disclosure else ""  # until then it would give away every roll
    yielding = dialogs.message(
        app,
        "Surrender?",
        "Everyone of yours who is still on the table will be captured.",
        ("Fight on", None),
        ("Surrender", partial(orders.give, Surrender())),
    )
    unsaved = dialogs.message(
        app,
        "Leave without saving?",
        f"{host.trouble}\nThis battle will be lost.",
        ("Stay", None),
        ("Leave", leave),
    )

    def save_as() -> None:
        name = f"{view.terms.name}, round {view.round}"
        dialogs.save_as(app, "Name this save", name, named_slot, keep)

    def keep(name: str) -> None:
        host.save_to(named_slot(name))
        app.open(dialogs.message(app, "Saved", f'"{name}" is under Saves and replays, in the main menu.'))

    def change_player() -> None:
        host.set_player(side, LEVELS[0] if host.is_human(side) else HUMAN)
        app.open(None)

    def draw(ui: Ui) -> None:
        entries: list[tuple[str, Deed, str]] = [
            ("Back to the table", partial(app.open, None), ""),
            ("Briefing", lambda: app.open(briefing(app, orders.view)), ""),
            ("The rules", exits.rules, ""),
            ("Save as…", save_as, ""),
            ("Options", lambda: app.open(dialogs.options(app)), ""),
            (
                "Let the computer play my side" if host.is_human(side) else "Take command",
                change_player,
                over,
            ),
            ("Surrender", partial(app.open, yielding), over or refusal(orders.view, Surrender())),
            (
                exits.leave_label if over else "Save and leave",
                partial(app.open, unsaved) if host.trouble and not over else leave,
                "",
            ),
        ]
        step = ui.px(44)
        room = dialogs.open_sheet(ui, "Paused", 380, step * len(entries) + ui.px(14))
        for number, (label, deed, barred) in enumerate(entries):
            ui.button(
                Rect(room.left, room.top + number * step, room.width, ui.px(36)),
                label,
                deed,
                barred=barred,
                size=17,
            )
        ui.text(
            f"{seed}Rules: {view.terms.rules.name}",
            room.midbottom,
            14,
            FADED,
            "italic",
            "midbottom",
            room.width,
        )

    return draw


def result(app: App, host: Host, view: View, note: str, exits: Exits) -> Dialog:
    outcome, terms, disclosure, skipped = view.result, view.terms, host.disclosure(), [0]
    assert outcome and disclosure
    headline, reason = verdict(terms, outcome.winner, outcome.ending)
    rosters = [
        [roster for roster in disclosure[1] if roster.side == side and not roster.decoy] for side in (0, 1)
    ]
    words = f"{reason} {note}".strip() + f" Rules: {terms.rules.name}."

    def scroll(most: int, notches: int) -> None:
        skipped[0] = max(0, min(most, skipped[0] - notches))

    def draw(ui: Ui) -> None:
        step, longest = ui.px(23), max(map(len, rosters))
        room = dialogs.open_sheet(
            ui, headline, 960, ui.height_of(words, ui.px(900), 18, "italic") + step * longest + ui.px(160)
        )
        top = ui.paragraph(words, Rect(room.topleft, (room.width, 0)), 18, style="italic") + ui.px(10)
        fit = (room.bottom - top - ui.px(138)) // step
        ui.spots.append(Spot(room, scroll=partial(scroll, longest - fit)))
        for side, cell in enumerate(columns(Rect(room.left, top, room.width, step), 2, ui.px(36))):
            score = ui.text(f"Score {outcome.scores[side]:.0f}", cell.topright, 18, anchor="topright")
            ui.text(
                terms.sides[side].name,
                cell.topleft,
                21,
                SIDE_COLOURS[side],
                "bold",
                width=cell.width - score.width - ui.px(8),
            )
            row = cell.move(0, ui.px(32))
            _fate_row(ui, row, "", [fate.title() for fate in FATES], 14, "italic")
            for roster in rosters[side][skipped[0] : skipped[0] + fit]:
                fates = Counter[str](outcome.fates[roster.id])
                _fate_row(
                    ui,
                    row := row.move(0, step),
                    roster.name,
                    [str(fates[fate] or "·") for fate in FATES],
                    16,
                    "regular",
                )
            total = Counter[str](fate for roster in rosters[side] for fate in outcome.fates[roster.id])
            ui.rule(row.left, row.right, row.bottom + ui.px(2))
            label = "In all" if longest <= fit else "In all (scroll for more)"
            _fate_row(
                ui, row.move(0, step + ui.px(5)), label, [str(total[fate]) for fate in FATES], 16, "bold"
            )
        dialogs.answer_row(
            app,
            ui,
            room,
            [
                (exits.leave_label, exits.leave),
                ("Look at the table", None),
                ("Watch it again", exits.replay),
                ("Battle report", exits.report),
            ],
        )

    return draw


def _fate_row(ui: Ui, row: Rect, name: str, counts: list[str], size: int, style: str) -> None:
    ui.text(name, row.topleft, size, style=style, width=ui.px(146))
    cells = columns(Rect(row.left + ui.px(146), row.top, row.width - ui.px(146), 0), len(counts), 0)
    for cell, count in zip(cells, counts, strict=True):
        ui.text(count, cell.midtop, size, FADED if count == "·" else INK, style, "midtop", cell.width)
