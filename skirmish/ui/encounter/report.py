"""After a fight from the form: the head counts, what became of the named, and what to mark on the sheet."""

from collections import Counter

from skirmish.battle.terms import FATES
from skirmish.bridge.encounter import ROLE_NAMES, check_encounter
from skirmish.bridge.news import news_of_the_named
from skirmish.bridge.outcome import losses_in_words
from skirmish.bridge.parties import Party
from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Dialog
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Ui

_MEANINGS = (
    "The wounded stay with the party: mark them as sick, to be carried until they recover. "
    "Those who fled have deserted, so strike them off with the dead. The captured wait for a Rescue."
)
_EXPLORER = {
    "fit": "is unhurt.",
    "wounded": "is wounded: treat that as sickness.",
    "dead": "is dead, and the expedition is over unless it finds a successor.",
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
    for person in sorted(encounter.people(), key=lambda one: (one.held, list(ROLE_NAMES).index(one.role))):
        name = "Prisoners" if person.held else ROLE_NAMES[person.role]
        roles.setdefault(name, Counter())[outcome["fates"][person.id]] += 1
    of_the_named, scroller = news_of_the_named(encounter, outcome), Scroller()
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

    def fill(room: Box) -> None:
        room.paragraph(news, 18, INK if fate == "fit" else BLOOD, "bold", gap=8)
        if roles:
            _row(room, "", ["Before", *(name.title() for name in FATES), "After"], "italic", "italic")
        for name, fates in roles.items():
            before, after = fates.total(), fates["fit"] + fates["wounded"]
            _row(room, name, [before, *(fates[each] or "·" for each in FATES), after], "regular", "bold")
        room.skip(10)
        width = room.inset(10, 0).width  # clear of a scroll bar
        lines = [line for told in of_the_named for line in room.ui.lines(told, width, 17)]
        for row, line in scroller.shown(room, lines, 22, gap=0, at_most=6):
            row.label(line, 17)
        room.skip(8 if lines else 0)
        room.paragraph(_MEANINGS, 16, FADED, "italic", gap=8)
        dialogs.answer_row(
            app, room.ui, room, [("Update the party", update), ("Leave it as it was", discard)]
        )

    def draw(ui: Ui) -> None:
        dialogs.fitted_sheet(ui, _WINNERS[outcome["winner"]], 780, fill)

    return draw


def _row(room: Box, name: str, counts: list[int | str], style: str, style_at_ends: str) -> None:
    row = room.take_top(22)
    row.take_left(130).label(name, 17, style="bold")
    styles = [style_at_ends, *(style for _ in FATES), style_at_ends]
    for cell, count, each in zip(row.columns(len(counts), gap=0), counts, styles, strict=True):
        cell.label(str(count), 17, FADED if count == "·" else INK, each, align="center")
    room.rule(1)
