"""The screen that comes between two people who have secrets from each other."""

from pygame import Rect

from skirmish.draw.colours import IVORY
from skirmish.draw.paper import wood
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.widgets import Deed, Ui


def draw_hand_over(ui: Ui, name: str, ready: Deed) -> None:
    """Its key is not Enter, which ends a turn and is often pressed twice."""
    ui.surface.blit(wood(ui.rect.size))
    room = dialogs.open_sheet(ui, f"Over to {name}", 560, ui.px(80))
    ui.paragraph("The other player should look away: there are secrets on the table.", room, 18)
    button = Rect(0, 0, ui.px(240), ui.px(36)).move_to(midbottom=room.midbottom)
    ui.button(button, "I am ready", ready, chosen=True, size=17)
    ui.key("y", ready)
    ui.text("Y", (button.right - ui.px(8), button.centery), 13, IVORY, "italic", "midright")
