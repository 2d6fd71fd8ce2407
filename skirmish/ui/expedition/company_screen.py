"""Everyone who has marched with a player: those who still do, old hands, prisoners and the dead."""

from functools import partial

from skirmish.draw.colours import BLOOD, FADED, INK, MOSS
from skirmish.expedition import stories
from skirmish.expedition.goods import ROLES, name_of
from skirmish.expedition.rules import leaving
from skirmish.expedition.rules.experience import explained, marks_of
from skirmish.expedition.state import Person, date
from skirmish.ui.app import App, Screen
from skirmish.ui.expedition import faces
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.wording import counted

_PARTS = {  # each tab's statuses, and what it says when it is empty
    "The party": (("fit", "sick"), "Nobody is with you."),
    "Old hands": (("home",), "Those who come home are hired first, in the ports near their own."),
    "Prisoners": (("held",), "Nobody is held."),
    "Gone": (("left", "gone"), "Nobody has left you."),
    "The dead": (("dead",), "Nobody has died."),
}


def service_of(person: Person) -> str:
    told = [counted(person.journeys, "journey"), counted(person.fights, "fight")]
    return ", ".join(told + [f"{counted(person.wounds, 'wound')} dealt"] * bool(person.wounds))


class CompanyScreen(Screen):
    def __init__(self, app: App, orders: CampaignOrders, leave: Callback, chosen: int = 0) -> None:
        self._app, self._orders, self._game, self._leave = app, orders, orders.game, leave
        self._chosen: Person | None = None
        self._open("The party" if self._game.player.where == "africa" else "Old hands")
        self._chosen = self._game.player.people.get(chosen, self._chosen)

    def _of(self, part: str) -> list[Person]:
        people = (person for person in self._game.player.people.values() if person.status in _PARTS[part][0])
        return sorted(
            people,
            key=lambda p: (
                not p.gift,
                p.status != "sick",
                not p.is_character,
                ROLES.index(p.role),
                -p.experience,
            ),
        )

    def _open(self, part: str) -> None:
        self._part, self._people, self._list = part, self._of(part), Scroller()
        self._chosen = next(iter(self._people), None)

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.55)
        foot = right.take_bottom(34, gap=10)
        left.text("Your people", 34, style="bold", gap=6)
        for cell, part in zip(left.row(30, gap=10).columns(len(_PARTS)), _PARTS, strict=True):
            count = str(len(self._of(part)) or "")
            ui.button(cell, part, partial(self._open, part), chosen=part == self._part, note=count, size=15)
        if not self._people:
            left.paragraph(_PARTS[self._part][1], 17, FADED, "italic")
        for row, person in self._list.shown(left, self._people, 26, gap=2):
            name, role, marks = row.columns(5, 3, 6, gap=8)
            choose = partial(setattr, self, "_chosen", person)
            ui.button(name, person.name, choose, chosen=person is self._chosen, size=15)
            ill = "wounded " if person.hurt else "sick " if person.status == "sick" else ""
            role.label(ill + name_of(person.role, 1), 15, BLOOD if ill else INK)
            own = ", ".join(filter(None, (person.gift, person.flaw, *person.marks)))
            is_lost = not person.item and person.status != "home" and person.record
            marks.label(person.record[-1][1] if is_lost else own, 15, INK if person.gift else FADED, "italic")
        back = Button("Back to the chart", self._leave, "escape")
        shown = self._chosen
        if shown and shown.item and self._game.player.where == "africa":
            label = "Pay him off" if self._game.port else "Leave him here"
            barred = "First answer the card on the chart." * bool(self._game.question)
            foot.buttons(Button(label, partial(self._ask_to_leave, shown), barred=barred), back)
        else:
            foot.buttons(back)
        if shown:
            self._record(right, shown)

    def _ask_to_leave(self, person: Person) -> None:
        def leave() -> None:
            self._orders.give(partial(self._game.leave, person.id))
            self._open(self._part)

        text, title = leaving.consequences(self._game, [person]), f"Leave {person.title} behind?"
        dialogs.ask(self._app, title, text, ("Leave him", leave), ("Keep him", None))

    def _record(self, page: Box, person: Person) -> None:
        game, head = self._game, page.row(104, gap=8)
        frame = head.take_left(104, gap=14)
        page.ui.surface.blit(faces.of_person(person, frame.width), frame)
        head.paragraph(person.title, 25, style="bold", gap=2)
        rank = ", risen from the ranks" * person.promoted
        head.paragraph(
            f"{name_of(person.role, 1).capitalize()}, of {person.home}{rank}", 17, FADED, "italic", gap=2
        )
        head.paragraph(f"{service_of(person)}. Experience {person.experience}.", 16)
        if person.gift:
            head.paragraph(stories.trust_of(game, person), 16, MOSS if person.trust >= 0 else BLOOD)
            page.paragraph(stories.introduction(game, person), 16, style="italic", gap=4)
        for line in stories.what_he_brings(game, person):
            page.paragraph(line, 16, gap=2)
        if person.marks:
            page.paragraph(f"{explained(marks_of(game, person))}.", 16, style="bold", gap=2)
        if (person.marks or person.gift) and not person.is_character:
            rule = "his group has all that he has" if person.gift else "a group has what half of it has"
            page.paragraph(f"In battle, {rule}.", 15, FADED, "italic", gap=2)
        page.rule()
        lines = [
            f"{date(month)}. {words}"
            for month, words in [(person.hired, "Joined the party."), *person.record]
        ]

        def write(room: Box) -> None:
            for line in lines:
                room.paragraph(line, 15, gap=4)

        while len(lines) > 1 and page.height_for(write) > page.height / page.ui.scale:
            del lines[0]
        write(page)
