"""The dialog in which the real table overrules the program's range, sight or cover for one shot."""

from collections.abc import Callable
from dataclasses import replace

from skirmish.battle.actions.overrule import NoShot, Overrule
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.position import Position, gap
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import at_close_range, close_range
from skirmish.table.landmarks import inches
from skirmish.table.table import Cover
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box

_COVERS = {Cover.NONE: "None", Cover.SOFT: "Soft", Cover.HARD: "Hard"}


def ask_the_table(
    app: App,
    position: Position,
    pair: tuple[Unit, Unit],
    strike: Strike | None,
    give: Callable[[Action], None],
    declared: bool = False,
) -> None:
    """`strike` is the shot as the program has it, if it has one. One that is `declared` can be called off."""
    (unit, target), apart = pair, gap(*pair)
    reach = (strike.weapon.range if strike else None) or unit.profile.longest_range
    close = close_range(position.rules, reach)
    ruling = Overrule(target.id, position.table.cover_at(target.places[0]), apart <= close, unit.size)
    if strike:
        ruling = Overrule(
            target.id, strike.cover, at_close_range(position.rules, strike), len(strike.figures)
        )
    found = f"{inches(strike.inches if strike else apart)} to {target.name}"
    if not (strike or position.sees(unit, target)):
        found += ", out of sight"
    elif not (strike or target.hidden) and apart > reach:
        found += ", out of range"
    ranges = {True: f"Close: within {inches(close)}", False: f"Long: within {inches(reach)}"}

    def change(**changes: object) -> None:
        nonlocal ruling
        ruling = replace(ruling, **changes)  # type: ignore[arg-type]

    def fill(page: Box) -> None:
        answers: list[dialogs.Answer] = [
            ("It can see it" if target.hidden else "That is right", lambda: give(ruling))
        ]
        answers += [("It has no shot", lambda: give(NoShot()))] if declared else []
        dialogs.answer_row(app, page, [*answers, ("Cancel", None)])
        page.paragraph(f"The program makes it {found}. How is it on the real table?", 20, gap=12)
        if target.hidden:
            return
        ui = page.ui
        ui.choice(page.row(36).labelled("Range", 170), ranges, ruling.close, lambda on: change(close=on))
        ui.choice(page.row(36).labelled("Cover", 170), _COVERS, ruling.cover, lambda how: change(cover=how))
        box = page.row(36, gap=14).labelled("Figures that can shoot", 170)
        app.fields.number(box, "Figures", ruling.figures, 1, unit.size, lambda count: change(figures=count))

    app.open(dialogs.sheet(f"{unit.name} at {target.name}", 660, fill))
