"""A profile's two prices side by side, each with what it is made of."""

from skirmish.army import points
from skirmish.army.formula import worth_of
from skirmish.army.lists import title_of
from skirmish.army.profiles import Profile
from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.rules.ruleset import Rules
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Callback
from skirmish.wording import capitalised, counted

_MOST_LINES = 11
_TIPS = {
    "presence": "Being counted, holding a flag, and for a character leading with its Resolve and Mind.",
    "adjustment": "Added to both prices by the file that this profile came from.",
}
_FITTED_TIP = "What it is worth with this, and with all its dice. A second weapon counts for only a share."


def draw_prices(room: Box, profile: Profile, figures: int, rules: Rules, remove_adjustment: Callback) -> None:
    if profile.adjustment:
        box = room.take_bottom(24, gap=4).take_left(190)
        room.ui.button(box, "Remove the adjustment", remove_adjustment, size=14)
    room.paragraph(points.refit_notice(rules), 14, BLOOD, gap=4)
    left, right = room.columns(2, gap=24)
    fitted, colonial = points.fitted_price(profile, rules, figures), points.colonial_price(profile, rules)
    adjustment = figures * points.for_a_figure(profile.adjustment, profile, rules.points)
    parts = [*worth_of(profile, figures, rules).parts, *([("adjustment", adjustment)] if adjustment else [])]
    paid = rules.points.pay if profile.points is None else ""
    _breakdown(
        left,
        "Fitted",
        paid == "fitted",
        _adding_up(parts, points.whole_unit_price(fitted, figures)),
        _FITTED_TIP,
    )
    _total(left, fitted, figures, paid == "fitted")
    if beyond := points.beyond_the_formula(profile, rules, figures):
        left.paragraph(capitalised(beyond), 15, BLOOD)
    elif figures > 1:
        left.paragraph("In a smaller group each figure costs more.", 15, FADED, "italic")
    _breakdown(right, "Colonial", paid == "colonial", [*points.price_items(profile, rules.points)], "")
    if figures > 1:
        share = f"{points.colonial_sum(profile, rules.points)} × {figures} ÷ {rules.points.group_divisor}"
        right.text(share, 15, FADED, align="right")
    _total(right, colonial, figures, paid == "colonial")


def _adding_up(parts: list[tuple[str, float]], total: int) -> list[tuple[str, float]]:
    """The parts in whole points. The first is what the rest leave of the total."""
    rest: list[tuple[str, float]] = [(name, round(price)) for name, price in parts[1:]]
    return [(parts[0][0], total - sum(price for _, price in rest)), *rest]


def _breakdown(room: Box, title: str, paid: bool, lines: list[tuple[str, float]], tip: str) -> None:
    head, colour = room.row(26, gap=2), INK if paid else FADED
    head.take_label(title, 20, colour, "bold", gap=8)
    head.label("is paid" if paid else "", 15, FADED, "italic")
    if rest := lines[_MOST_LINES:]:
        lines = [*lines[:_MOST_LINES], ("and the rest", sum(price for _, price in rest))]
    for name, price in lines:
        row = room.row(20, gap=1)
        row.copy().tip(_TIPS.get(name, tip))
        row.take_label(f"{price:,.0f}".replace("-", "−"), 16, colour, side="right")
        row.label(title_of(name), 16, colour)
    room.rule(3)


def _total(room: Box, each: float, figures: int, paid: bool) -> None:
    total = points.whole_unit_price(each, figures)
    words = counted(total, "point") if figures == 1 else f"{total} for {figures} figures"
    room.text(words, 20, INK if paid else FADED, "bold", align="right", gap=6)
