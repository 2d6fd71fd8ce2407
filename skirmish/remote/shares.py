"""Collects each seat's share of the dice, for the action that is waiting for them."""

from skirmish.remote import messages
from skirmish.remote.arrangements import Arrangements
from skirmish.remote.fair_dice import Shares


class ShareCollector:
    """Shares are not saved until all are in. A restarted host asks again, and is given the same ones."""

    def __init__(self, arranged: Arrangements) -> None:
        self._arranged = arranged
        self.pledges = ["", ""]  # of each seat's next share, or "" while it is away
        self._shares = ["", ""]

    def _contributes(self, side: int) -> bool:
        """A seat left to the computer contributes only if connected, and the host is a player."""
        guarding = bool(self.pledges[side]) and self._arranged.own_side is not None
        return guarding or not self._arranged.levels[side]

    def start_asking(self) -> bool:
        """Fixes the pledges once every contributing seat is connected. Returns True if it just did."""
        arranged, wanted = self._arranged, [self._contributes(side) for side in (0, 1)]
        if not arranged.rolling or arranged.pledged or any(wanted[k] and not self.pledges[k] for k in (0, 1)):
            return False
        arranged.pledged = (self.pledges[0] * wanted[0], self.pledges[1] * wanted[1])
        return True

    def request_for(self, side: int) -> messages.Roll | None:
        """The request to send this seat, if its share is still needed."""
        move, pledged = self._arranged.rolling, self._arranged.pledged
        gone = self._arranged.levels[side] and not self.pledges[side]
        if not (move and pledged and pledged[side]) or self._shares[side] or gone:
            return None
        return messages.Roll(seal=move.seal, others_pledge=pledged[1 - side])

    def add(self, side: int, given: messages.Share) -> None:
        self.pledges[side] = given.next_pledge
        if (request := self.request_for(side)) and request.seal == given.seal:
            self._shares[side] = given.share

    def take_if_complete(self) -> Shares | None:
        if not self._arranged.pledged or self.request_for(0) or self.request_for(1):
            return None
        (first, second), self._shares, self._arranged.pledged = self._shares, ["", ""], None
        return first, second
