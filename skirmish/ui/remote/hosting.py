"""The dialog in which a host chooses an address, before the server starts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.ai.warming import warm_up
from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.remote.adapters import own_addresses
from skirmish.remote.arrangements import Arrangements
from skirmish.remote.hosted import HostedBattle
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
from skirmish.ui.remote.session import Session
from skirmish.ui.remote.table import Ended
from skirmish.wording import capitalised

USUAL_PORT = 7457
_AGAIN = "The old invitation works as long as the address and the port are the same."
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
    try:
        saved = HostedBattle.load(slot).arranged if slot.exists() else None
    except BadInput as error:
        dialogs.tell(app, "That battle cannot be opened", f"{error}\nNothing has been changed.")
        return
    _AddressDialog(
        app,
        saved,
        # Read afresh, since another copy may have hosted it while the dialog was open.
        lambda: HostedBattle.load(slot) if saved else HostedBattle.begin(scenario(), slot, side),
        lambda server: app.show(Lobby(app, Session.hosting(server), leave, ended)),
    ).show()


class _AddressDialog:
    def __init__(
        self,
        app: App,
        saved: Arrangements | None,
        battle: Callable[[], HostedBattle],
        then: Callable[[Server], None],
    ) -> None:
        self._app, self._battle, self._then, self._back = app, battle, then, partial(app.show, app.screen)
        self._addresses, self._list, self._about = own_addresses(), Scroller(), _AGAIN if saved else _ABOUT
        self._host, self._port, self._public = "", USUAL_PORT, ""
        if saved and (last := saved.listening):
            self._host, self._port = last.host if last.host in self._addresses else "", last.port
            self._public = str(saved.advertised or "")

    def show(self, trouble: str = "") -> None:
        self._app.open(dialogs.sheet("Host the battle", 720, partial(self._fill, trouble=trouble)))

    def _listen(self) -> None:
        def prepare() -> Server:
            advertised = read_address(self._public, self._port) if self._public else None
            warm_up()
            return Server(self._battle(), Address(self._host, self._port), advertised)

        def failed(error: BadInput) -> None:
            self._back()
            self.show(capitalised(error))

        self._app.show(Waiting(prepare, self._then, failed))

    def _fill(self, page: Box, trouble: str) -> None:
        fields, barred = self._app.fields, "" if self._host else "Choose an address first."
        go = Button("Host", self._listen, "return", chosen=True, barred=barred)
        cancel = Button("Cancel", partial(self._app.open, None))
        page.take_bottom(36, gap=10).sized(480).buttons(go, cancel, size=17)
        page.paragraph(self._about, 17, gap=8)
        for row, (address, about) in self._list.shown(page, list(self._addresses.items()), 28, 4, at_most=7):
            choose = partial(setattr, self, "_host", address)
            page.ui.button(row.take_left(190, gap=12), address, choose, chosen=address == self._host)
            row.label(about, 16, FADED)
        page.skip(6)
        box = page.row().labelled("Port", 130).take_left(190)
        fields.number(box, "Port", self._port, 0, 65535, partial(setattr, self, "_port"))
        box, change = page.row().labelled("Public address", 130), partial(setattr, self, "_public")
        fields.text(box.take_left(300, gap=12), "Public address", self._public, change, 120)
        box.label("Only for a forwarded port", 16, FADED)
        page.paragraph(trouble, 16, BLOOD, "bold")
