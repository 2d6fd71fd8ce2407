"""The profiles that a force can recruit from: the game's armies, and the player's own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import Recruit, own_forces
from skirmish.army.profiles import Profile
from skirmish.draw.colours import FADED
from skirmish.files.errors import BadInput
from skirmish.lab.inputs.listing import read_listing, shipped_lists
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.forces.choosing import describe_profile, profile_lines
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.scrolling import Scroller

_OWN = "My own profiles"


class ArmyList:
    def __init__(
        self,
        app: App,
        rules: Rules,
        recruit: Callable[[Profile], Recruit],
        add: Callable[[Profile], object],
        edit: Callable[[Profile], object],
    ) -> None:
        self._app, self._rules, self._recruit, self._add, self._edit = app, rules, recruit, add, edit
        lists = [read_listing(path, rules) for path in shipped_lists().values()]
        lists.sort(key=lambda each: "animals" in each.name)
        self._armies = {each.name: list(each.profiles.values()) for each in lists}
        self._army, self._scroller = "", Scroller()
        self.read_saved_profiles()

    def read_saved_profiles(self) -> None:
        """Loads the player's own profiles from each of their forces that can be read."""
        found: list[Profile] = []
        for path in own_forces().values():
            with suppress(BadInput):
                found += ForceDraft.load(path, self._rules).own
        self._saved = list(dict.fromkeys(found))

    def turn_to_own(self) -> None:
        self._army = _OWN

    def turn_to_army_of(self, draft: ForceDraft) -> None:
        armies = {"Expedition": [], **self._armies, _OWN: draft.own}
        self._army = max(armies, key=lambda name: sum(unit.profile in armies[name] for unit in draft.units))

    def offered(self, draft: ForceDraft) -> list[Profile]:
        if self._army != _OWN:
            return self._armies[self._army]
        names = {profile.name for profile in draft.own}
        return [*draft.own, *(profile for profile in self._saved if profile.name not in names)]

    def draw(self, room: Box, draft: ForceDraft) -> None:
        ui, names = room.ui, {name: name for name in (*self._armies, _OWN)}
        box, turn_to = room.row(32, gap=10).labelled("Army", 56), partial(setattr, self, "_army")
        dialogs.chooser(self._app, box, "Which army?", names, self._army, turn_to)
        if not (offered := self.offered(draft)):
            advice = "None yet. Make a new one, change one from an army, or take them from a spreadsheet."
            room.paragraph(advice, 17, FADED, "italic")
        for row, profile in self._scroller.shown(room, offered, 43, gap=0):
            upper, lower = profile_lines(row, profile)
            edit, add = upper.take_right(100, gap=8).sized(height=22).columns(2, gap=4)
            unit = self._recruit(profile)
            price = f"{f'{unit.figures} for ' * (unit.figures > 1)}{unit.points}"
            upper.take_label(price, side="right")
            describe_profile(upper, lower, profile, profile.name)
            ui.button(edit, "Edit", partial(self._edit, profile), size=14)
            ui.button(add, "Add", partial(self._add, profile), size=14, chosen=True)
            ui.spots[-1].label = f"Add {profile.name}"
