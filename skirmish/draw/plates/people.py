"""Jointed figures, 100 units tall and facing right."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from skirmish.draw.colours import Colour, mix
from skirmish.draw.plates import headwear
from skirmish.draw.plates.inks import AMBER, BLACK, BROWN, INDIGO, PALE, RED, SAND, TAN, UMBER, WHITE
from skirmish.draw.plates.sheet import Hatch, PlateSheet, rounded, tapered
from skirmish.table.layout import Point
from skirmish.table.paths import between

_DARK, _FAIR = (108, 74, 50), (222, 184, 146)
_EDGE = 1.0
_SEAT = 24  # how far the hips sink on to a stool
Limb = tuple[Point, Point]  # elbow and hand, or knee and ankle


class Dress(NamedTuple):
    cloth: Colour
    style: Literal["suit", "gown", "robe", "wrap"]
    hat: headwear.Hat | None = None
    skin: Colour = _DARK
    sash: Colour | None = None
    holds: Literal["staff", "spear", "gun", "levelled gun", "raised gun", "bale", "pot"] | None = None


class Pose(NamedTuple):
    near_arm: Limb = ((-6, 64), (-2, 49))
    far_arm: Limb = ((9, 65), (17, 66))
    near_leg: Limb = ((-3, 28), (-6, 4))
    far_leg: Limb = ((5, 28), (5, 4))
    nod: float = 0.0
    seated: bool = False


STANDING = Pose()
RESTING = Pose(far_arm=((8, 64), (9, 49)))
WALKING = Pose(near_arm=((-11, 65), (-11, 50)), near_leg=((8, 29), (12, 4)), far_leg=((-3, 28), (-15, 6)))
TRUDGING = WALKING._replace(near_arm=((-4, 64), (0, 48)), nod=3.5)
POINTING = Pose(near_arm=((-14, 67), (-6, 58)), far_arm=((20, 81), (35, 87)))
GREETING = Pose(far_arm=((13, 66), (28, 63)), far_leg=((7, 28), (9, 4)))
WAVING = Pose(far_arm=((16, 89), (19, 106)))
MOURNING = Pose(near_arm=((-5, 64), (6, 54)), far_arm=((8, 64), (8, 54)), nod=4)
SEATED = Pose(
    ((-4, 64), (11, 58)), ((12, 66), (27, 71)), ((21, 29), (18, 4)), ((24, 30), (26, 4)), seated=True
)
STALKING = Pose(((-11, 65), (3, 61)), ((11, 64), (22, 65)), ((11, 29), (12, 4)), ((-4, 28), (-16, 5)), nod=2)
TRACKING = Pose(
    ((-2, 64), (13, 57)), ((16, 63), (31, 50)), ((20, 32), (17, 4)), ((3, 4), (-19, 5)), nod=5, seated=True
)
BROODING = SEATED._replace(far_arm=((17, 60), (10, 83)), nod=4)

EXPLORER = Dress(WHITE, "suit", headwear.helmet, _FAIR)
LADY = Dress(WHITE, "gown", headwear.sun_hat, _FAIR, RED)
DOCTOR = Dress(INDIGO, "suit", headwear.peaked_cap, _FAIR)
GUIDE = Dress(WHITE, "robe", headwear.turban, sash=RED, holds="staff")
GUARD = Dress(INDIGO, "suit", headwear.fez, holds="gun")
BEARER = Dress(PALE, "wrap")
PORTER = BEARER._replace(holds="bale")
SPEARMAN = Dress(RED, "wrap", holds="spear")
RULER = Dress(RED, "robe", headwear.diadem, sash=AMBER)
ELDER = Dress(WHITE, "robe", headwear.skullcap, sash=INDIGO)
WATER_CARRIER = Dress(RED, "robe", holds="pot")
TOWNSFOLK = (
    ELDER,
    Dress(SAND, "robe", sash=RED),
    Dress(INDIGO, "robe", headwear.turban),
    Dress(WHITE, "wrap"),
    Dress(RED, "robe", headwear.turban),
)
EUROPEANS = (
    Dress(UMBER, "suit", headwear.top_hat, _FAIR),
    Dress(mix(INDIGO, BLACK, 0.4), "suit", headwear.top_hat, _FAIR),
    Dress(BROWN, "suit", headwear.peaked_cap, _FAIR),
    Dress(RED, "gown", headwear.bonnet, _FAIR),
    Dress(INDIGO, "gown", headwear.bonnet, _FAIR, PALE),
)


def person(
    sheet: PlateSheet,
    at: Point,
    height: float,
    dress: Dress,
    pose: Pose = STANDING,
    facing: int = 1,
    haze: float = 0,
) -> None:
    if dress.holds in ("bale", "pot"):
        pose = pose._replace(far_arm=((17, 88), (11, 104)), nod=0)
    waist = (0, -_SEAT if pose.seated else 0)
    with sheet.placed(at, height / 100, facing, haze):
        for y, reach in ((1.6, 16), (0, 30), (-1.6, 22)):
            sheet.line(UMBER, [(-reach * facing / 2.5, y), (reach * facing, y)], 0.7)
        with sheet.placed(waist):
            _held(sheet, dress, pose.far_arm[1])
            _arm(sheet, dress, (4, 78), pose.far_arm, 0.2)
        _leg(sheet, dress, (2, 52 + waist[1]), pose.far_leg, 0.25)
        _leg(sheet, dress, (-2, 52 + waist[1]), pose.near_leg, 0.0)
        if dress.style != "suit":
            _skirt(sheet, dress, pose)
        with sheet.placed(waist):
            _head(sheet, dress, pose.nod)
            _body(sheet, dress)
            _arm(sheet, dress, (-3, 78.5), pose.near_arm, 0.0)


def crowd(
    sheet: PlateSheet,
    start: Point,
    end: Point,
    count: int,
    height: float,
    dresses: Sequence[Dress],
    poses: Sequence[Pose] = (RESTING, STANDING),
    facing: int = 1,
    haze: float = 0,
) -> None:
    for k in range(count):
        x, y = between(start, end, (k + sheet.uniform(-0.3, 0.3)) / (count - 1))
        dress, pose = sheet.rng.choice(dresses), sheet.rng.choice(poses)
        at = (x, y + sheet.uniform(-2, 2))
        person(sheet, at, height * sheet.uniform(0.9, 1.04), dress, pose, facing, haze)


def _limb(sheet: PlateSheet, colour: Colour, joints: Sequence[Point], widths: Sequence[float]) -> None:
    outline = tapered(rounded(joints), widths)
    sheet.oval(colour, joints[0], widths[0] / 2, widths[0] / 2, edge=_EDGE)
    sheet.shape(colour, outline)
    sheet.line(BLACK, outline, _EDGE)
    sheet.line(mix(colour, BLACK, 0.3), outline[len(outline) // 2 :][1:-1], 1.3)


def _arm(sheet: PlateSheet, dress: Dress, shoulder: Point, arm: Limb, shade: float) -> None:
    skin, (elbow, hand) = mix(dress.skin, BLACK, shade), arm
    sheet.oval(skin, hand, 2.1, 2.3, edge=0.5)
    if dress.style == "wrap":
        _limb(sheet, skin, (shoulder, elbow, hand), (5.4, 4.4, 2.6))
    else:
        widths = (5.5, 6.5, 7) if dress.style == "robe" else (6.2, 5.4, 4)
        _limb(sheet, mix(dress.cloth, BLACK, shade), (shoulder, elbow, between(elbow, hand, 0.85)), widths)


def _leg(sheet: PlateSheet, dress: Dress, hip: Point, leg: Limb, shade: float) -> None:
    x, y = leg[1]
    shod = dress.style in ("suit", "gown")
    if dress.style == "suit":
        _limb(sheet, mix(dress.cloth, UMBER, shade + 0.15), (hip, *leg), (10, 7.5, 4.5))
        _limb(sheet, UMBER, (between(*leg, 0.25), between(*leg, 0.6), (x, y)), (6.2, 4.2))
    else:
        _limb(sheet, mix(dress.skin, BLACK, shade), (hip, *leg), (8, 5.8, 3))
    instep = [(x - 2.2, y + 1), (x + 1.8, y + 1), (x + 3, y - 1.5), (x + 8, y - 3)]
    sheet.shape(BLACK if shod else UMBER, [*instep, (x + 8, 0), (x - 2.6, y - 4)])


def _skirt(sheet: PlateSheet, dress: Dress, pose: Pose) -> None:
    hem, flare = {"gown": (2, 18), "robe": (7, 11), "wrap": (29, 10)}[dress.style]
    if pose.seated:
        back = rounded([(-6, 40), (-13, 22), (10, 24), (11, hem)])
        front = rounded([(6, 40), (10, 35), (29, 36), (20 + flare, hem)])
    else:
        stride = max(0, pose.near_leg[1][0]) / 4
        back = rounded([(-5, 64), (-flare * 0.8, 50), (-flare - stride, hem)])
        front = rounded([(5.5, 64), (flare * 0.7, 50), (flare + stride, hem)])

    def fold(share: float) -> list[Point]:
        return [between(a, b, share) for a, b in zip(back, front, strict=True)]

    sheet.shape(dress.cloth, back + front[::-1], edge=_EDGE)
    sheet.shape(mix(dress.cloth, UMBER, 0.35), back + fold(0.28)[::-1], Hatch.UPRIGHT)
    for share, start in ((0.3, 1), (0.52, 3), (0.76, 2)):
        sheet.line(mix(dress.cloth, BLACK, 0.45), fold(share)[start:], 0.6)
    if dress.sash:
        sheet.line(dress.sash, [between(side[-1], side[-2], 0.2) for side in (back, front)], 2)


def _body(sheet: PlateSheet, dress: Dress) -> None:
    hem, half = {"suit": (45, 9.5), "gown": (61, 5), "robe": (55, 8), "wrap": (57, 7)}[dress.style]
    back = rounded([(-2.5, 85), (-8.5, 82), (-7.5, 70), (-5.5, 63), (-half, hem)])
    front = rounded([(3.5, 84.5), (8, 81), (9, 73), (5.5, 63), (half, hem)])
    colour = dress.skin if dress.style == "wrap" else dress.cloth
    sheet.shape(colour, back + front[::-1], edge=_EDGE)
    sheet.shape(mix(colour, UMBER, 0.35), [*back, (-3, hem), (-1, 66)], Hatch.UPRIGHT)
    if dress.style == "suit":
        sheet.line(mix(colour, BLACK, 0.6), [(0, 84), (4.5, 75), (3.5, 61), (5, hem)], 0.7)
        sheet.line(UMBER, [(-6, 61), (6.3, 61)], 2)
    elif dress.style == "wrap":
        sheet.shape(dress.cloth, [(2, 84), (7.5, 82), (8.5, 70), (7, 56), (-7.5, 56), (-6, 66)], edge=0.6)
    elif dress.sash and dress.style == "gown":
        sheet.line(dress.sash, [(5, 62), (-5.5, 62), (-11, 48)], 2.6)
    elif dress.sash:
        sheet.shape(dress.sash, tapered(rounded([(5, 83), (3, 67), (-7, 56)]), (4, 6, 4)), edge=0.5)


def _head(sheet: PlateSheet, dress: Dress, nod: float) -> None:
    sheet.line(mix(dress.skin, BLACK, 0.25), [(0.3, 83), (0.8 + nod * 0.7, 89)], 4.4)
    with sheet.placed((1 + nod, 92.5 - nod * 0.5)), sheet.tipped(nod * 0.11):
        skull = rounded([(1, -6), (-4, -3.5), (-6, 2), (-3, 6.6), (3.5, 6.3), (4.8, 1.2)])
        sheet.shape(dress.skin, [*skull, (5.8, -1.6), (4.7, -2.3), (4.5, -4.6), (3.4, -6.2)], edge=0.6)
        sheet.line(BLACK, [(2.4, 0.7), (3.6, 0.6)], 0.6)
        hair = UMBER if dress.skin == _FAIR else BLACK
        sheet.shape(hair, [*skull[2:-3], (0.5, 3), (-1, -0.5)])
        if dress.style == "gown":
            sheet.oval(hair, (-5.5, -1.5), 2.8, 2.8)
        if dress.hat:
            dress.hat(sheet)


def _held(sheet: PlateSheet, dress: Dress, hand: Point) -> None:
    x = hand[0]
    match dress.holds:
        case "staff":
            sheet.line(UMBER, [(x + 2, 0), (x - 1, 102)], 1.5)
        case "spear":
            sheet.line(UMBER, [(x, 0), (x, 114)], 1.2)
            sheet.shape(UMBER, [(x, 110), (x - 2, 116), (x, 128), (x + 2, 116)])
        case "gun":
            sheet.shape(BLACK, tapered([(x + 3, 56), (x - 3, 70), (-6, 114)], (4.4, 2.2, 1.1)))
        case "levelled gun":
            sheet.shape(BLACK, tapered([(x - 30, 55), (x - 12, 62), (x + 34, 70)], (5, 2.4, 1.2)))
        case "raised gun":
            sheet.shape(BLACK, tapered([(x - 2, 90), (x, 106), (x + 6, 146)], (4.6, 2.3, 1.1)))
        case "bale":
            bale = rounded([(0, 99), (-17, 98), (-17, 113), (17, 114), (17, 99), (0, 99)], 1)
            sheet.shape(SAND, bale, edge=1)
            for cord in (-8, 0, 8):
                sheet.line(BROWN, [(cord, 99), (cord, 113)], 1)
        case "pot":
            sheet.box(BROWN, (-2.5, 110), (4.5, 115), edge=0.7)
            sheet.oval(TAN, (1, 106), 8, 6.5, edge=0.8)
