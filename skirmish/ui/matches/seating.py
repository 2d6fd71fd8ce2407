"""The buttons that say who plays a side."""

from collections.abc import Callable

from skirmish.ai.levels import HUMAN, ONLINE, SEATS
from skirmish.ui.kit.layout import Box

HEIGHT = 56


def choose_seat(room: Box, chosen: str, pick: Callable[[str], object]) -> None:
    """People above, and the computer's levels below."""
    people = {seat: SEATS[seat] for seat in (HUMAN, ONLINE)}
    for seats in (people, {seat: label for seat, label in SEATS.items() if seat not in people}):
        room.ui.choice(room.row(26, gap=4), seats, chosen, pick)
