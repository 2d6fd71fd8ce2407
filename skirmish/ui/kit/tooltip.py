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
    if slip.bottom > ui.rect.bottom:
        slip.midleft = control.inset(-6, 0).midright  # above, it would hide the previous control
        if slip.right > ui.rect.right:
            slip.right = control.inset(-6, 0).left
    fill(slip.clamp(ui.rect).on_paper(9, solid=False))
