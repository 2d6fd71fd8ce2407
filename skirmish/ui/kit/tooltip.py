"""The tooltip that explains the control under the pointer, or says why it is barred."""

from skirmish.draw.colours import BLOOD
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.lettering import rendered
from skirmish.ui.kit.widgets import Ui


def draw_tooltip(ui: Ui) -> None:
    spot = ui.spot_at(ui.pointer)
    if spot is None or not (spot.tip or spot.barred):
        return

    def fill(slip: Box) -> None:
        for part in spot.tip.split("\n"):
            slip.paragraph(part, 15, gap=3 * ("\n" in spot.tip))
        slip.paragraph(spot.barred, 15, BLOOD)

    control = Box(ui, spot.rect).inset(0, -6)
    words = max(spot.tip, spot.barred, key=len)
    wide = min(270, rendered(words[:80].replace("\n", " "), ui.px(15), BLOOD).width / ui.scale + 12)
    slip = Box(ui).fitted(wide, fill, "center", margin=9).move_to(topright=control.bottomright)
    beside = control.inset(-6, 0)
    places = [slip, slip.move_to(midleft=beside.midright), slip.move_to(midright=beside.midleft)]
    others = [each.rect for each in ui.spots if each.click and each is not spot]
    # The first place that leaves its own control in view, and hides the fewest other buttons.
    slip = min(
        places, key=lambda box: (box.clamp(ui.rect).colliderect(spot.rect), len(box.collidelistall(others)))
    )
    fill(slip.clamp(ui.rect).on_paper(9, solid=False))
