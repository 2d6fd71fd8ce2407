"""After a fight from the form: the head counts, what became of the named, and what to mark on the sheet."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from skirmish.battle.engine.terms import FATES
from skirmish.battle.records.captives import FREE
from skirmish.bridge.encounter import ROLE_NAMES, Encounter, check_encounter
from skirmish.bridge.news import headline_of, news_of_the_named, news_of_the_prisoners, why_and_cost
from skirmish.bridge.outcome import losses_in_words
from skirmish.bridge.parties import Party
from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Dialog
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback

_COLUMNS = (*FATES, "freed")
_MEANINGS = (
    "The wounded stay with the party: mark them as sick, to be carried until they recover. "
    "Those who fled have deserted, so strike them off with the dead. The captured wait for a Rescue."
)
_EXPLORER = {
    "fit": "is fit to go on.",
    "wounded": "is wounded: treat that as sickness.",
    "dead": "is dead, and the expedition is over unless it finds a successor.",
    "fled": "fled, and rejoins whoever is left.",
    "captured": "is a prisoner: use your game's rules for capture.",
}


def head_counts(encounter: Encounter, outcome: Mapping[str, Any], held: int) -> dict[str, Counter[str]]:
    """The table's rows. Afterwards the freed count in their roles, and the captured as prisoners.

    `held` are the party's prisoners, who are in the encounter only if it is a rescue.
    """
    rows = {name: Counter[str]() for name in (*ROLE_NAMES.values(), "Prisoners")}
    prisoners = rows["Prisoners"]
    if encounter.kind != "rescue":
        prisoners.update(before=held, after=held)
    for person in encounter.people():
        role, fate = rows[ROLE_NAMES[person.role]], outcome["fates"][person.id]
        if person.held and fate in FREE:
            prisoners.update(("before", "freed"))
            role["freed"] += 1
        else:
            (prisoners if person.held else role).update(("before", fate))
        role["after"] += fate in FREE
        prisoners["after"] += fate == "captured"
    return {name: heads for name, heads in rows.items() if heads.total()}


def report(app: App, party: Party, save: Callback) -> Dialog:
    assert party.unread is not None
    encounter, outcome = check_encounter(party.unread.encounter), party.unread.outcome
    rows = head_counts(encounter, outcome, sum(party.sheet.held.values()))
    columns = [name for name in _COLUMNS if name != "freed" or encounter.kind == "rescue"]
    told = [*news_of_the_prisoners(encounter, outcome), *news_of_the_named(encounter, outcome)]
    scroller, story = Scroller(), " ".join(why_and_cost(encounter, outcome))
    losses = losses_in_words(outcome)
    fate = outcome["fates"][encounter.explorer.id]
    cross_off = f" Cross off {', '.join(losses)}." if losses else ""
    news = f"{encounter.explorer.name} {_EXPLORER[fate]}{cross_off}"

    def update() -> None:
        try:
            party.update(outcome)
        except BadInput:
            text = "The party has been changed since this fight, so the counts must be typed in by hand."
            dialogs.tell(app, "Not updated", text, ("Back to the report", lambda: app.open(draw)))
        save()

    def discard() -> None:
        party.unread = None
        save()

    def fill(room: Box) -> None:
        room.paragraph(story, 17, gap=8)
        room.paragraph(news, 18, INK if fate == "fit" else BLOOD, "bold", gap=8)
        if rows:
            _row(room, "", ["Before", *(name.title() for name in columns), "After"], "italic", "italic")
        for name, heads in rows.items():
            counts = [heads[each] or "·" for each in columns]
            _row(room, name, [heads["before"], *counts, heads["after"]], "regular", "bold")
        room.skip(10)
        for row, line in scroller.wrapped(room, told, 17, 22, at_most=5):
            row.label(line, 17)
        room.skip(8 if told else 0)
        room.paragraph(_MEANINGS, 16, FADED, "italic", gap=8)
        dialogs.answer_row(app, room, [("Update the party", update), ("Leave it as it was", discard)], yes=0)

    draw = dialogs.sheet(headline_of(encounter, outcome), 780, fill)
    return draw


def _row(room: Box, name: str, counts: list[int | str], style: str, style_at_ends: str) -> None:
    row = room.take_top(22)
    row.take_left(130).label(name, 17, style="bold")
    styles = [style_at_ends, *(style for _ in counts[2:]), style_at_ends]
    for cell, count, each in zip(row.columns(len(counts), gap=0), counts, styles, strict=True):
        cell.label(str(count), 17, FADED if count == "·" else INK, each, align="center")
    room.rule(1)
