"""All that a host saves besides the battle: the seats, the chat and the ledger."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from skirmish.battle.engine.battle import Battle
from skirmish.battle.records.saves import Recorder
from skirmish.files.models import Whole, check, readable_version
from skirmish.remote import messages
from skirmish.remote.fair_dice import Ledger, LedgerEntry, Shares
from skirmish.remote.invitations import Address

VERSION = 2


class Arrangements(BaseModel):
    """An online battle's seats, chat and ledger. They are saved in the notes of its record."""

    format: Literal["skirmish-hosted"] = "skirmish-hosted"
    version: Annotated[Whole, readable_version(VERSION)] = VERSION
    tokens: list[str]
    certificate: str
    budgets: list[int]
    own_side: int | None = None  # the host's side, or None for an umpire
    listening: Address | None = None
    advertised: Address | None = None  # where the guests find it, if that is elsewhere
    revision: int = 0
    forces: list[str | None] = [None, None]
    agreed: list[bool] = [False, False]
    levels: list[str] = ["", ""]  # the computer's level in each seat, or "" for a person
    told: list[bool] = [False, False]  # each seat has confirmed that it has the result
    chat: list[tuple[int, str]] = Field(default_factory=list)
    said: int = 0  # chat lines ever sent, including those no longer kept
    computers: list[str] = ["", ""]  # the id of the computer that last had each seat
    seatings: list[int] = [0, 0]
    release: str  # the release that made the ledger
    ledger: Ledger
    begun: bool = False  # both have agreed, and the opening rolls are made
    rolling: LedgerEntry | None = None  # the action that is waiting for its dice
    pledged: Shares | None = None  # the hashes of that action's shares, once they have been asked for


def new_ledger(battle: Battle, secret: int) -> Ledger:
    return Ledger(secret=secret, start=Recorder(battle).text())


def read_arrangements(saved: dict[str, Any], battle: Battle) -> Arrangements:
    return check(Arrangements, _for_this_release(saved, battle))


def _for_this_release(saved: dict[str, Any], battle: Battle) -> dict[str, Any]:
    """Another release may judge an action differently, so the ledger starts again from where play stands."""
    if saved.get("version") == 1:  # its dice came from the secret alone
        secret = {"secret": battle.state.dice.seed}
        saved = saved | {"version": VERSION, "ledger": secret, "begun": all(saved["agreed"])}
    if saved.get("version") != VERSION or saved.get("release") == messages.release():
        return saved
    return saved | {
        "release": messages.release(),
        "ledger": new_ledger(battle, saved["ledger"]["secret"]).model_dump(),
        "agreed": [saved["begun"]] * 2,
        "rolling": None,
        "pledged": None,
    }
