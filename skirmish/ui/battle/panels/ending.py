"""The sheet at the end of a battle: its story over a picture of the field, or each figure's fate."""

from collections import Counter

from skirmish.battle.engine.terms import FATES
from skirmish.battle.engine.units import Roster
from skirmish.battle.engine.views import View
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.draw.colours import FADED, INK, SIDE_COLOURS
from skirmish.draw.figures.looks import look_of
from skirmish.draw.figures.miniatures import miniature
from skirmish.draw.figures.portraits import has_a_face, portrait
from skirmish.play.toll_words import why_unknown
from skirmish.ui.app import App
from skirmish.ui.battle.board.field_picture import FieldPicture
from skirmish.ui.battle.host import Exits, Host
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.open_book import fitted_window
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Ui
from skirmish.wording import counted

_LEAST_PICTURE = 110
_SCORE = "The points of the enemy that it put out of action, with any for flags or for getting through."


class Ending:
    """The dialog shown when the battle ends."""

    def __init__(
        self, app: App, host: Host, view: View, note: str, exits: Exits, picture: FieldPicture
    ) -> None:
        disclosure = host.disclosure()
        assert view.result and disclosure
        self._app, self._exits, self._picture = app, exits, picture
        self._result, self._terms, self._epilogue = view.result, view.terms, host.epilogue()
        self._rosters = [[r for r in disclosure[1] if r.side == side and not r.decoy] for side in (0, 1)]
        self._headline, reason = self._epilogue.summary.headline, self._epilogue.summary.why
        people = [side for side in host.sides if host.is_human(side)]
        if view.result.winner is not None and people == [1 - view.result.winner]:
            self._headline = f"Defeat for {view.terms.sides[people[0]].name}"
        self._reason = f"{reason} {note}".strip()
        self._raised_limits = [_raised_limit(view, side) for side in (0, 1)]
        self._by_figure, self._lists = False, (Scroller(), Scroller())

    def __call__(self, ui: Ui) -> None:
        fitted_window(ui)
        page, exits = dialogs.open_sheet(ui, self._headline, 1120, ui.px(600)), self._exits
        answers = [
            (exits.leave_label, exits.leave),
            *[("Fight again", exits.again)] * bool(exits.again),
            ("Look at the table", None),
        ]
        answers += [("The story" if self._by_figure else "Figure by figure", self._switch_page)]
        answers += [("Watch it again", exits.replay), ("Battle report", exits.report)]
        # Not Enter, which a player presses by habit after the winning blow.
        dialogs.answer_row(self._app, page, answers, key="")
        if self._by_figure:
            self._fates(page)
        else:
            room = page.height / ui.scale - page.height_for(self._story) - 10
            self._picture.draw(ui, page.row(max(_LEAST_PICTURE, room), gap=10))
            self._story(page)

    def _switch_page(self) -> None:
        self._by_figure = not self._by_figure
        self._app.open(self)

    def _story(self, page: Box) -> None:
        epilogue = self._epilogue
        page.paragraph(self._reason, 21, style="bold", gap=8)
        left, right = page.columns(2, gap=36)
        left.row(24, gap=2).label("How it turned", 21, style="bold")
        for verb, swing in epilogue.turns or [("No one moment decided it.", "")]:
            left.paragraph(verb, 17)
            left.paragraph(swing, 14, FADED, "italic", gap=6)
        left.paragraph(f"{epilogue.dice} Rules: {self._terms.rules.name}.".strip(), 15, FADED, "italic")
        for side, record in enumerate(epilogue.records):
            self._title(right, side)
            words = right.copy()
            stand = words.take_left(58, gap=8).row(58, gap=0)
            if record.foremost:
                if has_a_face(look := look_of(record.foremost.profile, self._terms.sides[side].paint)):
                    figure = portrait(look, side, record.foremost.name, stand.width)
                else:
                    figure = miniature(look, side, stand.size)
                page.ui.surface.blit(figure, figure.get_rect(center=stand.center))
            words.paragraph(record.praise, 16, style="bold", gap=2)
            words.paragraph(record.losses, 16)
            words.paragraph(self._raised_limits[side], 15, style="italic")
            right.skip(max(58, (words.top - right.top) / page.ui.scale) + 8)
        page.skip_past(left, right)

    def _title(self, room: Box, side: int) -> None:
        title = room.row(26, gap=2)
        if self._result.ending == "round-limit":  # a score decides nothing else
            title.take_label(f"Score {self._result.scores[side]:.0f}", 16, FADED, side="right").tip(_SCORE)
        title.label(self._terms.sides[side].name, 21, SIDE_COLOURS[side], "bold")

    def _fates(self, page: Box) -> None:
        for side, column in enumerate(page.columns(2, gap=36)):
            self._title(column, side)
            _fate_row(column.row(23), "", [fate.title() for fate in FATES], 14, "italic")
            foot = column.take_bottom(32)
            for row, roster in self._lists[side].shown(column, self._rosters[side], 23, gap=0):
                _fate_row(row, roster.name, self._counted([roster]), 16, "regular")
            foot.rule(2)
            _fate_row(foot, "In all", self._counted(self._rosters[side]), 16, "bold")

    def _counted(self, rosters: list[Roster]) -> list[str]:
        fates = Counter[str](fate for roster in rosters for fate in self._result.fates[roster.id])
        return [str(fates[fate] or "·") for fate in FATES]


def _raised_limit(view: View, side: int) -> str:
    """Explains why a far stronger side could bear more losses than usual."""
    nerve = nerve_of(view, side)
    if not (nerve and nerve.outnumbers) or (side != view.side and why_unknown(view, side)):
        return ""
    return (
        f"Far stronger, so its breaking point rose to {counted(nerve.limit, 'fighter')} lost: "
        f"a side stays while it has {view.rules.encounters.too_many:g} steady fighters to the enemy's 1."
    )


def _fate_row(row: Box, name: str, counts: list[str], size: int, style: str) -> None:
    row.take_left(170).label(name, size, style=style)
    for cell, count in zip(row.columns(len(counts), gap=0), counts, strict=True):
        cell.label(count, size, FADED if count == "·" else INK, style, align="center")
