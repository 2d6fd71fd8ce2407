"""Choosing a force from a list, and showing a profile in a line."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import own_forces, shipped_forces
from skirmish.army.profiles import Profile
from skirmish.draw.colours import FADED
from skirmish.draw.miniatures import look_of, miniature
from skirmish.files.errors import BadInput
from skirmish.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker
from skirmish.ui.kit.widgets import Spot, Ui

_SLOTS = {"character": "character", "elite": "elite", "troops": "troops", "heavy": "heavy support"}


def choose_force(app: App, rules: Rules, title: str, take: Callable[[ForceDraft, Path], object]) -> None:
    """The player's own come first. One that cannot be read says why when it is picked."""
    names: dict[Path | None, str] = {}
    notes: dict[Path | None, str] = {None: "A force file from anywhere on this computer"}
    for path in (*own_forces().values(), *shipped_forces().values()):
        try:
            draft = ForceDraft.load(path, rules)
            names[path], notes[path] = (
                draft.name,
                f"{draft.points} points: {', '.join(dict.fromkeys(u.profile.name for u in draft.units))}",
            )
        except BadInput:
            names[path], notes[path] = path.stem, "It cannot be read. Pick it to see why."

    def open_file(path: Path) -> None:
        take(ForceDraft.load(path, rules), path)

    def pick(path: Path | None) -> None:
        if path is None:
            app.open(Picker(app, title, (".toml",), open_file))
        else:
            dialogs.attempt(app, "That force cannot be read", partial(open_file, path))

    app.open(dialogs.pick_one(app, title, names | {None: "Another file…"}, pick, notes))


def stat_line(profile: Profile) -> str:
    dice = (
        f"AP {profile.ap}  S {profile.s}  Ag {profile.ag}  M {profile.m}  Rs {profile.rs}"
        + f"  V {profile.vit}" * bool(profile.vit)
    )
    return f"{dice} · {', '.join(item.title for item in profile.weapons) or 'unarmed'}" + "".join(
        f", {trait.title}" for trait in profile.traits
    )


def draw_profile(ui: Ui, line: Rect, profile: Profile, name: str, name_ends: int, stats_end: int) -> None:
    picture, left = miniature(look_of(profile), 0, ui.px(24), -1.3), line.left + ui.px(38)
    ui.surface.blit(picture, picture.get_rect(center=(line.left + ui.px(15), line.centery - ui.px(2))))
    box = ui.text(name, (left, line.top), 18, style="bold", width=name_ends - left - ui.px(6))
    ui.text(
        _SLOTS[profile.slot],
        (box.right + ui.px(8), line.top + ui.px(4)),
        14,
        FADED,
        "italic",
        width=max(1, name_ends - box.right - ui.px(12)),
    )
    stats = ui.text(stat_line(profile), (left, line.top + ui.px(24)), 14, FADED, width=stats_end - left)
    ui.spots.append(
        Spot(
            box.union(stats).clip(Rect(line.topleft, (name_ends - line.left, line.height))),
            tip=f"{stat_line(profile)}. {profile.about}",
        )
    )
