"""After a fight from the form: the head counts before and after, and what to mark on the sheet."""

from collections import Counter

from pygame import Rect

from skirmish.battle.terms import FATES
from skirmish.bridge.encounter import ROLE_NAMES, check_encounter
from skirmish.bridge.outcome import losses_in_words
from skirmish.bridge.parties import Party
from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Dialog
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.widgets import Deed, Ui, columns

_MEANINGS = (
    "The wounded stay with the party: mark them as sick, to be carried until they recover. "
    "Those who fled have deserted, and the captured are prisoners: strike both off, with the dead."
)
_EXPLORER = {
    "fit": "is unhurt.",
    "wounded": "is wounded: treat that as sickness.",
    "dead": "is dead, and the expedition is over.",
    "fled": "fled, and rejoins whoever is left.",
    "captured": "is a prisoner: use your game's rules for capture.",
}
_WINNERS = {
    "expedition": "The expedition won",
    "opposition": "The expedition was beaten",
    "draw": "Neither side won",
}


def report(app: App, party: Party, save: Deed) -> Dialog:
    assert party.unread is not None
    encounter, outcome = check_encounter(party.unread.encounter), party.unread.outcome
    roles: dict[str, Counter[str]] = {}
    for person in encounter.people():
        roles.setdefault(ROLE_NAMES[person.role], Counter())[outcome["fates"][person.id]] += 1
    losses = losses_in_words(outcome)
    fate = outcome["fates"][encounter.explorer.id]
    news = f"{encounter.explorer.name} {_EXPLORER[fate]}" + (
        f" Cross off {', '.join(losses)}." if losses else ""
    )

    def update() -> None:
        try:
            party.update(outcome)
        except BadInput:
            text = "The party has been changed since this fight, so the counts must be typed in by hand."
            app.open(
                dialogs.message(app, "Not updated", text, ("Back to the report", lambda: app.open(draw)))
            )
        save()

    def discard() -> None:
        party.unread = None
        save()

    def draw(ui: Ui) -> None:
        step = ui.px(25)
        words = ui.height_of(news, ui.px(730), 18, "bold") + ui.height_of(_MEANINGS, ui.px(730), 16, "italic")
        room = dialogs.open_sheet(
            ui, _WINNERS[outcome["winner"]], 780, step * (len(roles) + 1) + words + ui.px(76)
        )
        y = ui.paragraph(
            news, Rect(room.topleft, (room.width, 0)), 18, BLOOD if fate != "fit" else INK, "bold"
        ) + ui.px(8)
        if roles:
            _row(
                ui,
                Rect(room.left, y, room.width, step),
                "",
                ["Before", *(name.title() for name in FATES), "After"],
                "italic",
            )
        for name, fates in roles.items():
            counts = [
                fates.total(),
                *(fates[name] or "·" for name in FATES),
                fates["fit"] + fates["wounded"],
            ]
            _row(
                ui,
                Rect(room.left, y := y + step, room.width, step),
                name,
                [str(count) for count in counts],
                "regular",
            )
        ui.paragraph(_MEANINGS, Rect(room.left, y + step + ui.px(10), room.width, 0), 16, FADED, "italic")
        dialogs.answer_row(app, ui, room, [("Update the party", update), ("Leave it as it was", discard)])

    return draw


def _row(ui: Ui, row: Rect, name: str, counts: list[str], style: str) -> None:
    ui.text(name, row.topleft, 17, style="bold")
    cells = columns(Rect(row.left + ui.px(130), row.top, row.width - ui.px(130), 0), len(counts), 0)
    for cell, count in zip(cells, counts, strict=True):
        ends = cell in (cells[0], cells[-1]) and style == "regular"
        ui.text(count, cell.midtop, 17, FADED if count == "·" else INK, "bold" if ends else style, "midtop")
    ui.rule(row.left, row.right, row.bottom - ui.px(2))
