"""The screen that comes between two people who have secrets from each other."""

from skirmish.draw.colours import IVORY
from skirmish.draw.paper import wood
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Callback, Ui


def draw_hand_over(ui: Ui, name: str, ready: Callback) -> None:
    """The key is Y, since Enter ends a turn and is often pressed twice."""

    def fill(page: Box) -> None:
        page.paragraph("The other player should look away: there are secrets on the table.", 18, gap=18)
        button = page.row(36, gap=0).sized(240)
        ui.button(button, "I am ready", ready, chosen=True, size=17)
        button.inset(8, 0).label("Y", 13, IVORY, "italic", align="right")

    ui.surface.blit(wood(ui.rect.size))
    dialogs.fitted_sheet(ui, f"Over to {name}", 560, fill)
    ui.key("y", ready)
