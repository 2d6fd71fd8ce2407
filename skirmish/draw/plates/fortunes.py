"""How fights, and some journeys, end."""

from skirmish.draw.colours import mix
from skirmish.draw.plates import belongings, dwellings, land, people, sky, trees
from skirmish.draw.plates.inks import AMBER, BLACK, BROWN, INDIGO, PALE, SAND, TAN, UMBER, WHITE
from skirmish.draw.plates.people import Dress, crowd, person
from skirmish.draw.plates.sheet import Sheet, rounded


def death(sheet: Sheet, explorer: Dress) -> None:
    sky.dusk(sheet, (420, 116))
    sheet.gloom = 0.35
    land.mountains(sheet, [(0, 135), (200, 118), (420, 102), (580, 140), (700, 122)], 84, 0.45)
    land.plain(sheet, 86, TAN)
    sky.glow(sheet, AMBER, (400, 66), 130, 0.55, flat=4)
    trees.acacia(sheet, (655, 82), 50, 0.35)
    trees.acacia(sheet, (365, 85), 20, 0.5)
    trees.shade_tree(sheet, (190, 40), 250, 76)
    belongings.grave(sheet, (322, 32), explorer.hat)
    bearer = people.PORTER._replace(holds=None)
    person(sheet, (402, 28), 90, people.GUIDE._replace(holds=None), people.MOURNING, -1)
    for x, y, dress in (
        (462, 36, bearer),
        (496, 28, people.ELDER),
        (540, 35, people.GUARD),
        (578, 27, bearer),
    ):
        person(sheet, (x, y), 84, dress, people.MOURNING, -1)
    person(sheet, (240, 26), 86, bearer, people.MOURNING)
    belongings.loads(sheet, (630, 32), 0.9)
    land.bank(sheet, [(0, 38), (130, 22), (330, 6), (560, 10), (700, 24)], UMBER, 15)
    sky.birds(sheet, (560, 205), 4)


def captivity(sheet: Sheet, explorer: Dress) -> None:
    sky.night(sheet, (520, 238))
    sheet.gloom = 0.55
    land.mountains(sheet, [(0, 200), (140, 175), (420, 165), (620, 195), (700, 180)], 120, 0.5)
    for x, height in ((75, 165), (122, 135), (630, 150)):
        trees.palm(sheet, (x, 100), height, sheet.between(-10, 10), 0.1)
    land.plain(sheet, 90, TAN)
    dwellings.stockade(sheet, (0, 84), (700, 84), 66, 0.2)
    sheet.gloom = 0.42
    dwellings.house(sheet, (300, 52), 170)
    sheet.gloom = 0.0
    sheet.shape(AMBER, rounded([(267, 52), (265, 112), (311, 112), (309, 52)]))
    sheet.gloom = 0.6
    belongings.stool(sheet, (282, 53), 62)
    person(sheet, (282, 53), 62, explorer, people.SEATED._replace(far_arm=((14, 62), (9, 82)), nod=4))
    for x in (271, 294, 305):
        sheet.line(BLACK, [(x, 52), (x, 112)], 1.3)
    sky.glow(sheet, AMBER, (288, 46), 42, 0.45, flat=3)
    sky.plume(sheet, mix(INDIGO, PALE, 0.4), (455, 58), 0.3, 0.12)
    sky.glow(sheet, AMBER, (455, 48), 75, 0.7, flat=1.6)
    sheet.gloom = 0.0
    belongings.campfire(sheet, (455, 38))
    sheet.gloom = 0.3
    person(sheet, (392, 32), 82, people.SPEARMAN)
    belongings.stool(sheet, (510, 32), 82)
    person(sheet, (510, 32), 82, people.TOWNSFOLK[1], people.SEATED, -1)
    sheet.gloom = 0.78
    dwellings.stockade(sheet, (0, -4), (175, -44), 125)
    dwellings.stockade(sheet, (570, -44), (700, -4), 125)


def victory(sheet: Sheet, explorer: Dress) -> None:
    sky.day(sheet, BROWN)
    land.mountains(sheet, [(0, 150), (170, 175), (330, 135), (560, 165), (700, 140)], 100, 0.5)
    land.plain(sheet, 104)
    trees.acacia(sheet, (455, 100), 52, 0.4)
    sky.plume(sheet, UMBER, (520, 98), 0.9, 0.42)
    sky.plume(sheet, BROWN, (370, 102), 1.0, 0.3)
    trees.baobab(sheet, (612, 66), 160, 0.2)
    sky.mist(sheet, WHITE, 104, 24, 0.9)
    column = (people.GUARD, people.GUARD, people.PORTER)
    crowd(sheet, (20, 70), (300, 76), 13, 50, column, haze=0.35)
    belongings.litter(sheet, (500, 62), 52, 0.3)
    sky.mist(sheet, WHITE, 68, 16, 0.75)
    land.bank(sheet, [(0, 40), (200, 38), (380, 44), (500, 20), (700, 16)], mix(TAN, BROWN, 0.5), 9)
    belongings.banner(sheet, (266, 34), 150)
    for x, y in ((85, 30), (135, 33), (190, 29)):
        person(sheet, (x, y), 88, people.GUARD, people.STANDING._replace(nod=x % 4))
    person(sheet, (251, 32), 90, people.GUARD._replace(holds=None))
    person(sheet, (318, 32), 94, people.GUIDE)
    person(sheet, (378, 30), 98, explorer, people.MOURNING)
    belongings.loads(sheet, (520, 14))
    for x, lean in ((455, 14), (590, -18), (640, 10)):
        sheet.line(BLACK, [(x, 14), (x + lean, 66)], 1.1)
    sky.mist(sheet, PALE, 26, 12, 0.35)


def defeat(sheet: Sheet, explorer: Dress) -> None:
    sky.dusk(sheet, (590, 128))
    sheet.gloom = 0.35
    land.mountains(sheet, [(0, 160), (140, 140), (330, 125), (590, 114), (700, 135)], 98, 0.45)
    sky.plume(sheet, UMBER, (70, 100), 0.7, 0.3)
    land.plain(sheet, 100, TAN)
    sheet.shape(
        SAND,
        rounded([(0, 52), (380, 58), (600, 86), (640, 100)])
        + rounded([(648, 100), (640, 72), (420, 30), (0, 14)]),
    )
    sky.glow(sheet, AMBER, (540, 80), 150, 0.5, flat=4)
    trees.acacia(sheet, (470, 96), 44, 0.35)
    trees.baobab(sheet, (120, 72), 150, 0.1)
    bearer = people.PORTER._replace(holds=None)
    for x, y, height, dress in (
        (632, 88, 22, bearer),
        (612, 80, 30, people.PORTER),
        (582, 72, 38, people.GUARD),
    ):
        person(sheet, (x, y), height, dress, people.TRUDGING, haze=0.3)
    belongings.litter(sheet, (505, 56), 54, 0.15)
    person(sheet, (425, 44), 70, people.GUIDE, people.TRUDGING)
    belongings.litter(sheet, (315, 34), 80)
    person(sheet, (200, 28), 88, explorer._replace(holds="staff"), people.TRUDGING)
    person(sheet, (135, 26), 86, people.GUARD, people.TRUDGING)
    belongings.loads(sheet, (58, 26), 1.1)
    land.bank(sheet, [(0, 16), (250, 4), (480, 10), (700, 40)], UMBER, 14)
    belongings.loads(sheet, (520, 16), 1.2)
    sky.birds(sheet, (260, 215), 6, BLACK)
    sheet.line(WHITE, [(475, 14), (492, 17)], 0.8)
