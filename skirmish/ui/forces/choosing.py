"""Choosing a force from a list, and showing a profile in a line."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import own_forces, shipped_forces
from skirmish.army.looks import UNPAINTED, Paint
from skirmish.army.points import paid_notice
from skirmish.army.profiles import Profile
from skirmish.army.temperaments import temperaments
from skirmish.draw.colours import FADED
from skirmish.draw.figures.looks import look_of
from skirmish.draw.figures.miniatures import miniature
from skirmish.files.errors import BadInput
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker
from skirmish.ui.kit.layout import Box

_SLOTS = {"character": "character", "elite": "elite", "troops": "troops", "heavy": "heavy support"}


def choose_force(app: App, rules: Rules, title: str, take: Callable[[ForceDraft, Path], object]) -> None:
    """Lists the player's own forces first. An unreadable one shows its error when picked."""
    names: dict[Path | None, str] = {}
    notes: dict[Path | None, str] = {None: "A force file from anywhere on this computer"}
    priced: list[Profile] = []
    for path in (*own_forces().values(), *shipped_forces().values()):
        try:
            draft = ForceDraft.load(path, rules)
            profiles = ", ".join(dict.fromkeys(unit.profile.name for unit in draft.units))
            over = f", over its {draft.budget}" if draft.points > draft.budget else ""
            names[path], notes[path] = draft.name, f"{draft.points} points{over}: {profiles}"
            priced += (unit.profile for unit in draft.units)
        except BadInput:
            names[path], notes[path] = path.stem, "It cannot be read. Pick it to see why."

    def open_file(path: Path) -> None:
        take(ForceDraft.load(path, rules), path)

    def pick(path: Path | None) -> None:
        if path is None:
            app.open(Picker(app, title, (".toml",), open_file))
        else:
            dialogs.attempt(app, "That force cannot be read", partial(open_file, path))

    names[None] = "Another file…"
    dialogs.pick_one(app, title, names, pick, notes, notice=paid_notice(priced, rules))


def stat_line(profile: Profile) -> str:
    dice = f"AP {profile.ap}  S {profile.s}  Ag {profile.ag}  M {profile.m}  Rs {profile.rs}"
    vitality = f"  V {profile.vit}" if profile.vit else ""
    weapons = [weapon.title for weapon in profile.weapons] or ["unarmed"]
    return f"{dice}{vitality} · {', '.join([*weapons, *(trait.title for trait in profile.traits)])}"


def profile_lines(row: Box, profile: Profile, paint: Paint = UNPAINTED) -> list[Box]:
    """Draws the profile's miniature, and returns the boxes for two lines of text beside it."""
    picture = miniature(look_of(profile, paint), 0, (row.ui.px(36), row.ui.px(43)))
    row.ui.surface.blit(
        picture, picture.get_rect(center=row.take_left(30, gap=8).sized(height=41, at="topleft").center)
    )
    return [row.take_top(23), row.take_top(18)]


def describe_profile(upper: Box, lower: Box, profile: Profile, name: str) -> None:
    upper.union(lower).move_to(width=upper.width).tip(f"{stat_line(profile)}. {profile.about}")
    upper.take_label(name, 18, style="bold", gap=8)
    upper.shifted(0, 1).label(_SLOTS[profile.slot], 14, FADED, "italic")
    lower.label(stat_line(profile), 14, FADED)


def choose_temperament(app: App, box: Box, chosen: str, pick: Callable[[str], object]) -> None:
    notes = {name: each.about for name, each in temperaments().items()}
    titles = {name: name.title() for name in notes}
    dialogs.chooser(app, box, "Its temperament, when the computer plays it", titles, chosen, pick, notes)
    box.ui.spots[-1].tip = f"Its temperament, when the computer plays it. {notes[chosen]}"
