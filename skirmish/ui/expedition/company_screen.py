"""Everyone who has marched with a player: those who still do, old hands, prisoners and the dead."""

from functools import partial

from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import ROLES, name_of
from skirmish.expedition.rules.experience import explained
from skirmish.expedition.state import Person, date
from skirmish.ui.app import Screen
from skirmish.ui.expedition import faces
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.wording import counted

_PARTS = {  # each tab's statuses, and what it says when it is empty
    "The party": (("fit", "sick"), "Nobody is with you."),
    "Old hands": (("home",), "Those who come home are hired first, in any port."),
    "Prisoners": (("held",), "Nobody is held."),
    "Gone": (("gone",), "Nobody has left you."),
    "The dead": (("dead",), "Nobody has died."),
}
_CHARACTERS = ("sergeant", "chief", "guide")


def service_of(person: Person) -> str:
    told = [counted(person.journeys, "journey"), counted(person.fights, "fight")]
    return ", ".join(told + [f"{counted(person.wounds, 'wound')} dealt"] * bool(person.wounds))


class CompanyScreen(Screen):
    def __init__(self, game: Campaign, leave: Callback) -> None:
        self._game, self._leave = game, leave
        self._open("The party" if game.player.where == "africa" else "Old hands")

    def _of(self, part: str) -> list[Person]:
        people = (person for person in self._game.player.people.values() if person.status in _PARTS[part][0])
        return sorted(people, key=lambda p: (p.role not in _CHARACTERS, ROLES.index(p.role), -p.experience))

    def _open(self, part: str) -> None:
        self._part, self._people, self._list = part, self._of(part), Scroller()
        self._chosen = next(iter(self._people), None)

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.6)
        ui.button(right.take_bottom(34, gap=10), "Back to the chart", self._leave, "escape")
        left.text("Your people", 34, style="bold", gap=6)
        for cell, part in zip(left.row(30, gap=10).columns(len(_PARTS)), _PARTS, strict=True):
            count = str(len(self._of(part)) or "")
            ui.button(cell, part, partial(self._open, part), chosen=part == self._part, note=count, size=15)
        if not self._people:
            left.paragraph(_PARTS[self._part][1], 17, FADED, "italic")
        for row, person in self._list.shown(left, self._people, 26, gap=2):
            name, role, marks = row.columns(5, 3, 5, gap=8)
            choose = partial(setattr, self, "_chosen", person)
            ui.button(name, person.name, choose, chosen=person is self._chosen, size=15)
            ill = "wounded " if person.hurt else "sick " if person.status == "sick" else ""
            role.label(ill + name_of(person.role, 1), 15, BLOOD if ill else INK)
            dead = person.status == "dead" and person.record
            marks.label(person.record[-1][1] if dead else ", ".join(person.marks), 15, FADED, "italic")
        if self._chosen:
            self._record(right, self._chosen)

    def _record(self, page: Box, person: Person) -> None:
        head = page.row(120, gap=10)
        frame = head.take_left(120, gap=14)
        page.ui.surface.blit(faces.of_person(person, frame.width), frame)
        head.paragraph(person.title, 25, style="bold", gap=2)
        who = f"{name_of(person.role, 1).capitalize()}, of {person.home}"
        head.paragraph(who, 17, FADED, "italic", gap=2)
        head.paragraph(f"{service_of(person)}. Experience {person.experience}.", 16)
        if person.marks:
            page.paragraph(f"{explained(self._game, person.marks)}.", 17, style="bold", gap=4)
        if person.marks and person.role not in _CHARACTERS:
            page.paragraph("In battle, a group has what half of it has.", 15, FADED, "italic", gap=4)
        page.rule()
        for month, words in [(person.hired, "Joined the party."), *person.record][-9:]:
            page.text(date(month), 14, FADED, "italic")
            page.paragraph(words, 16, gap=5)
