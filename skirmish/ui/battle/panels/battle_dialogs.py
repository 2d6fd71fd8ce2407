"""The battle's own dialogs: the briefing, the list of keys, the pause menu and the hand-over."""

from functools import partial

from skirmish.ai.levels import HUMAN
from skirmish.army.temperaments import STEADY, temperaments
from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.engine.judge import refusal
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_words
from skirmish.draw.colours import BLOOD, FADED, IVORY
from skirmish.draw.figures.marks import mark
from skirmish.draw.paper import wood
from skirmish.ui.app import App, Dialog
from skirmish.ui.battle.host import Exits, Host
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.battle.panels.unit_card import STATES
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches.slots import named_slot
from skirmish.wording import counted

KEYS = {
    "Click": "choose a unit, or move it",
    "Click an enemy": "every way to attack; again for the best",
    "Drag a unit": "move it there",
    "Shift-click": "add a waypoint",
    "Ctrl-drag": "one figure of a group",
    "Right-click, Esc": "cancel",
    "Wheel, + and −": "zoom; Home: the whole table, or the fight",
    "F4, F5": "names on or off; tilted or overhead",
    "Drag the ground": "pan, as do the arrow keys",
    "Tab": "next unit",
    "Enter, W": "end the activation; stand fast",
    "End": "end your round",
    "Red letters": "the actions on the unit's card",
    "Y and N": "answer a question",
    "Z": "undo, back to the last roll or reveal",
    "I": "a hint: what to do and why; Enter does it",
    "T": "tape measure",
    "Space": "skip what is being played out",
    "G": "change the speed",
    "F1, F9, F11": "this list; sound off or on; full screen",
}
_LEGEND = (
    "The white outline is how far the unit can go, and the gold one how far it can go and still shoot. "
    "Blue rings are close and full range, a red one least range, and a green one the reach of orders or an "
    "aura. A line of sight is blue, gold or red for no, soft or hard cover. "
    "Point at an enemy: it cannot see the dark ground, and can charge the red. "
    "A yellow bar joins two figures that fight."
)


def briefing(app: App, host: Host, view: View) -> Dialog:
    terms, side = view.terms, view.terms.sides[view.side]
    aim = (
        f"You play {side.name}, and must {goal_words(view, view.side)}. "
        f"The enemy must {goal_words(view, 1 - view.side, own=False)}. "
        f"It lasts {counted(terms.rounds, 'round')}."
    )
    text = "\n".join(filter(None, (terms.about, side.briefing, aim)))
    temperament = terms.sides[1 - view.side].temperament
    if temperament != STEADY and host.shows_temperament(1 - view.side):
        text += f"\nThe enemy is {temperament}. {temperaments()[temperament].about}"
    return dialogs.message(
        app,
        terms.name,
        text,
        ("To the table", None),
        ("How to play", lambda: app.open(keys(app))),
        width=560 if len(text) < 700 else 1100,
    )


def keys(app: App) -> Dialog:
    def fill(page: Box) -> None:
        dialogs.answer_row(app, page, [("Close", None)])
        left, right = page.columns(2, gap=30)
        size = 16 if page.ui.rect.height / page.ui.scale > 700 else 13  # large text leaves less room
        for key, meaning in KEYS.items():
            row = left.row(1.5 * size, gap=0)
            row.take_left(140, gap=12).label(key, size, BLOOD, "bold", align="right")
            row.label(meaning, size)
        right.paragraph(_LEGEND, size, gap=10)
        marks = right.take_left(size + 4, gap=10)
        for name, meaning in STATES.items():
            page.ui.surface.blit(mark(name, marks.width), (marks.left, right.top))
            right.paragraph(meaning, size, gap=5)
        page.skip_past(left, right)

    return dialogs.sheet("How to play", 940, fill)


def pause(app: App, host: Host, orders: OrderInput, exits: Exits) -> Dialog:
    view, sides, disclosure = orders.view, orders.view.terms.sides, host.disclosure()
    side, over = orders.side, "The battle is over." if view.result else ""
    seed = f"Seed {disclosure[0]} · " if disclosure else ""  # secret until the end

    def surrender() -> None:
        words = "Everyone of yours who is still on the table will be captured."
        give_up = partial(orders.give, Surrender())
        dialogs.ask(app, "Surrender?", words, ("Surrender", give_up), ("Fight on", None))

    def leave() -> None:
        if host.trouble and not over:
            words = f"{host.trouble}\nThis battle will be lost."
            dialogs.ask(app, "Leave without saving?", words, ("Leave", exits.leave), ("Stay", None))
        else:
            exits.leave()

    def save_as() -> None:
        name = f"{view.terms.name}, round {view.round}"
        dialogs.save_as(app, "Name this save", name, named_slot, keep)

    def keep(name: str) -> None:
        host.save_to(named_slot(name))
        dialogs.tell(app, "Saved", f'"{name}" is under Fight a battle, in Saves and replays.')

    def change_player(side: int) -> None:
        host.set_player(side, app.settings.opponent if host.is_human(side) else HUMAN)
        app.open(None)

    def fill(page: Box) -> None:
        seat = "Let the computer play my side" if host.is_human(side) else "Take command"
        autosaved = "The host saves it after every action." * (host.is_remote and not over)
        away = [other for other in host.owners if other != side and not (over or host.is_human(other))]
        buttons = [
            Button("Back to the table", partial(app.open, None)),
            Button("Briefing", lambda: app.open(briefing(app, host, orders.view))),
            Button("The rules", partial(exits.rules, "")),
            Button("Save as…", save_as, barred=autosaved),
            Button("Options", lambda: app.open(dialogs.options(app, orders.habits))),
            Button(seat, partial(change_player, side), barred=over),
            *(Button(f"Give {sides[k].name} back to its player", partial(change_player, k)) for k in away),
            Button("Surrender", surrender, barred=over or refusal(orders.view, Surrender())),
            Button(exits.leave_label if over else "Save and leave", leave),
        ]
        page.stack(buttons, 36, gap=8, size=17)
        page.text(f"{seed}Rules: {view.terms.rules.name}", 14, FADED, "italic", align="center")

    return dialogs.sheet("Paused", 380, fill)


def draw_hand_over(ui: Ui, name: str, ready: Callback) -> None:
    """Hides the table between two people who have secrets from each other.

    The key is Y, since Enter ends a turn and is often pressed twice.
    """

    def fill(page: Box) -> None:
        page.paragraph("The other player should look away: there are secrets on the table.", 18, gap=18)
        button = page.row(36, gap=0).sized(240)
        ui.button(button, "I am ready", ready, chosen=True, size=17)
        button.inset(8, 0).label("Y", 13, IVORY, "italic", align="right")

    ui.surface.blit(wood(ui.rect.size))
    dialogs.fitted_sheet(ui, f"Over to {name}", 560, fill)
    ui.key("y", ready)
