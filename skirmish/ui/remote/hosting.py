"""The dialog in which a host chooses an address, before the server starts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.ai.warming import warm_up
from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.remote.adapters import own_addresses
from skirmish.remote.hosted import Hosted
from skirmish.remote.invitations import Address, read_address
from skirmish.remote.server import Server
from skirmish.scenario.building import Scenario
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.remote.lobby import Lobby
from skirmish.ui.remote.sitting import Sitting
from skirmish.ui.remote.table import Ended
from skirmish.wording import capitalised

USUAL_PORT = 7457
_ADDRESSES_IN_SIGHT = 7
_ABOUT = (
    "Your friend connects straight to this computer. Choose the network that you share: the one at home, "
    "or a VPN. If your router forwards a port to you, also give the router's public address."
)


def host(
    app: App,
    scenario: Callable[[], Scenario],
    side: int,
    slot: Path,
    leave: Callback,
    ended: Ended | None = None,
) -> None:
    """Resumes the battle in `slot` if there is one, and otherwise begins the scenario."""
    addresses, back = own_addresses(), partial(app.show, app.screen)
    chosen, public, port, scroller = [""], [""], [USUAL_PORT], Scroller()
    try:
        saved = Hosted.load(slot) if slot.exists() else None
    except BadInput as error:
        dialogs.tell(app, "That battle cannot be opened", f"{error}\nNothing has been changed.")
        return
    if saved and (last := saved.arranged.listening):
        chosen[0], port[0] = last.host if last.host in addresses else "", last.port
        public[0] = str(saved.arranged.advertised or "")

    def prepare() -> Server:
        advertised = read_address(public[0], port[0]) if public[0] else None
        warm_up()
        # Read afresh, since another copy may have hosted it while this sheet was open.
        hosted = Hosted.load(slot) if saved else Hosted.begin(scenario(), slot, side)
        return Server(hosted, Address(chosen[0], port[0]), advertised)

    def failed(error: BadInput) -> None:
        back()
        app.open(dialogs.sheet("Host the battle", 720, partial(fill, trouble=capitalised(error))))

    def listen() -> None:
        app.show(
            Waiting(
                prepare, lambda server: app.show(Lobby(app, Sitting.hosting(server), leave, ended)), failed
            )
        )

    def fill(page: Box, trouble: str = "") -> None:
        foot = page.take_bottom(36, gap=10)
        barred = "" if chosen[0] else "Choose an address first."
        foot.sized(480).buttons(
            Button("Host", listen, "return", chosen=True, barred=barred),
            Button("Cancel", partial(app.open, None)),
            size=17,
        )
        page.paragraph(
            "The old invitation works as long as the address and the port are the same." if saved else _ABOUT,
            17,
            gap=8,
        )
        for row, (address, about) in scroller.shown(
            page, list(addresses.items()), 28, 4, _ADDRESSES_IN_SIGHT
        ):
            row.take_left(190, gap=12).buttons(
                Button(address, partial(chosen.__setitem__, 0, address), chosen=address == chosen[0])
            )
            row.label(about, 16, FADED)
        page.skip(6)
        app.fields.number(
            page.row().labelled("Port", 130).take_left(190),
            "Port",
            port[0],
            0,
            65535,
            partial(port.__setitem__, 0),
        )
        box = page.row().labelled("Public address", 130)
        app.fields.text(
            box.take_left(300, gap=12), "Public address", public[0], partial(public.__setitem__, 0), 120
        )
        box.label("Only for a forwarded port", 16, FADED)
        page.paragraph(trouble, 16, BLOOD, "bold")

    app.open(dialogs.sheet("Host the battle", 720, fill))
