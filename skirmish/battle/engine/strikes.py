"""An attack as declared: the facts that its dice depend on, fixed before anyone reacts."""

from typing import Literal

from skirmish.army.profiles import Weapon
from skirmish.battle.engine.immutable import immutable
from skirmish.table.layout import Point
from skirmish.table.table import Cover

Mode = Literal["shot", "fight", "charge"]
Special = Literal["precision", "measured", "concentrated"]
SPECIAL_NAMES: dict[Special, str] = {
    "precision": "Precision Attack",
    "measured": "Measured Strike",
    "concentrated": "Concentrated Fire",
}


@immutable
class Strike:
    mode: Mode
    attacker: str
    target: str
    weapon: Weapon
    figures: tuple[int, ...]  # the attacker's figures that take part
    exposed: tuple[int, ...]  # the target's figures that can fall, nearest first
    special: Special | None = None
    inches: float = 0.0
    cover: Cover = Cover.NONE
    friends: int = 0  # other units in contact with the target
    from_hiding: bool = False
    dived: bool = False
    running: str = ""  # the mover that a held shot was declared at
    answers: int | None = None  # if it strikes back: the wounds that it has just taken
    was_charged: bool = False  # it strikes back against a charge
    burst: Point | None = None  # the centre of a blast, which covers the `exposed` figures
    bystander: bool = False  # the blast was aimed at another unit
    height: int = 0  # 1 if the attacker is higher, and −1 if it is lower
