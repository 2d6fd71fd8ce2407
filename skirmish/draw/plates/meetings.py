"""Receptions, from a village's to a capital's."""

from skirmish.draw.colours import mix
from skirmish.draw.plates import belongings, dwellings, harbour, land, people, sky, trees
from skirmish.draw.plates.inks import BLUE, BROWN, GREEN, PALE, SAND, TAN, UMBER, WHITE
from skirmish.draw.plates.people import Dress, crowd, person
from skirmish.draw.plates.sheet import Hatch, PlateSheet, rounded


def kingdom(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet)
    land.mountains(sheet, [(0, 225), (110, 245), (300, 205), (560, 215), (700, 240)], 170, 0.55)
    land.plain(sheet, 186, mix(GREEN, PALE, 0.6))
    for y, height, haze in ((178, 13, 0.5), (160, 18, 0.38), (138, 24, 0.25), (110, 33, 0.12)):
        trees.woods(sheet, (0, y + 3), (700, y + 3), height * 0.55, haze + 0.15)
        for x in range(height // 2, 720, round(height * 1.65)):
            dwellings.house(sheet, (x, y), round(height * sheet.uniform(0.9, 1.15)), haze)
    land.plain(sheet, 92, PALE)
    dwellings.stockade(sheet, (0, 88), (700, 88), 24, 0.15)
    for x, height in ((42, 150), (85, 120), (668, 160)):
        trees.palm(sheet, (x, 84), height, sheet.uniform(-9, 9))
    dwellings.audience_hall(sheet, (440, 80), 165)
    for x in (282, 598):
        belongings.banner(sheet, (x, 66), 125)
    crowd(sheet, (20, 66), (255, 66), 17, 42, people.TOWNSFOLK, haze=0.15)
    crowd(sheet, (615, 64), (690, 64), 6, 44, people.TOWNSFOLK, facing=-1, haze=0.15)
    for k in range(3):
        sheet.box(PALE, (392 - k * 9, 37 - k * 6), (508 + k * 9, 43 - k * 6), Hatch.LEVEL, 0.7)
    belongings.parasol(sheet, (458, 43), 100)
    belongings.stool(sheet, (442, 43), 92)
    person(sheet, (442, 43), 92, people.RULER, people.SEATED, -1)
    person(sheet, (484, 43), 74, people.ELDER, facing=-1)
    for x in (545, 580, 615):
        person(sheet, (x, 18), 78, people.SPEARMAN, facing=-1)
    belongings.loads(sheet, (342, 17), 0.8)
    person(sheet, (292, 16), 82, explorer, people.GREETING)
    person(sheet, (244, 15), 82, people.GUIDE)
    for x in (195, 150):
        person(sheet, (x, 15), 78, people.PORTER)


def livingstone(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet)
    crest = [(0, 185), (120, 205), (260, 170), (400, 182), (700, 150)]
    land.mountains(sheet, crest, 138, 0.5, mix(BLUE, TAN, 0.4))
    land.water(sheet, [(0, 140), (700, 140), (700, 40), (0, 40)])
    shore = rounded([(0, 56), (250, 62), (440, 70), (400, 104), (520, 126), (700, 132)])
    sheet.shape(PALE, [*shore, (700, 0), (0, 0)], Hatch.LEVEL)
    sheet.line(WHITE, shore, 1.6)
    land.plain(sheet, 54, PALE)
    harbour.dhow(sheet, (92, 122), 38, 0.3)
    harbour.dhow(sheet, (284, 106), 50)
    trees.woods(sheet, (500, 124), (700, 130), 19, 0.35)
    for x, height in ((500, 100), (585, 128), (615, 108)):
        trees.palm(sheet, (x, 112), height, sheet.uniform(-12, 8), 0.2)
    for x, y, long, tall in ((535, 112, 44, 46), (610, 108, 62, 44), (478, 102, 50, 30)):
        dwellings.town_house(sheet, (x, y), long, tall, 0.15)
    for x, y, height in ((575, 88, 44), (650, 80, 54)):
        dwellings.house(sheet, (x, y), height, 0.1)
    crowd(sheet, (492, 52), (670, 50), 10, 60, people.TOWNSFOLK, facing=-1, haze=0.12)
    trees.palm(sheet, (28, 16), 265, 14)
    land.bank(sheet, [(0, 26), (70, 22), (150, 0)])
    land.bank(sheet, [(540, 0), (630, 20), (700, 24)])
    person(sheet, (125, 30), 84, people.PORTER)
    belongings.banner(sheet, (188, 28), 135)
    person(sheet, (173, 28), 88, people.GUARD._replace(holds=None))
    person(sheet, (232, 26), 92, people.GUIDE)
    person(sheet, (452, 24), 94, people.ELDER, people.RESTING, -1)
    person(sheet, (321, 18), 104, explorer, people.GREETING)
    person(sheet, (379, 18), 104, people.DOCTOR, people.GREETING._replace(nod=1.5), -1)
    sky.birds(sheet, (330, 235), 6)


def welcome(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet)
    land.mountains(sheet, [(0, 175), (120, 150), (400, 135), (600, 180), (700, 160)], 105, 0.55)
    land.plain(sheet, 108, mix(SAND, PALE, 0.5))
    trees.woods(sheet, (0, 105), (700, 105), 12, 0.45)
    trees.palm(sheet, (42, 92), 115, 8, 0.2)
    trees.palm(sheet, (672, 92), 125, -6, 0.2)
    houses = (255, 98, 34), (455, 98, 36), (175, 92, 48), (540, 90, 54), (75, 78, 72), (635, 74, 78)
    for x, y, height in houses:
        dwellings.house(sheet, (x, y), height, (y - 74) / 80)
    sky.glow(sheet, BROWN, (365, 46), 190, 0.6, flat=8)
    trees.shade_tree(sheet, (352, 56), 245, 82)
    crowd(sheet, (512, 54), (582, 52), 5, 66, people.TOWNSFOLK, facing=-1, haze=0.1)
    belongings.mat(sheet, (350, 26), 105)
    for x, dress, facing in ((290, explorer, 1), (412, people.RULER, -1)):
        belongings.stool(sheet, (x, 26), 108)
        person(sheet, (x, 26), 108, dress, people.SEATED, facing)
    for x, radius in ((344, 7), (359, 5)):
        sheet.oval(TAN, (x, 24 + radius), radius, radius * 0.9, edge=0.7)
        sheet.oval(UMBER, (x, 24 + radius * 1.75), radius * 0.55, 1.3)
    person(sheet, (478, 22), 92, people.ELDER._replace(holds="staff"), facing=-1)
    person(sheet, (610, 18), 86, people.WATER_CARRIER, people.WALKING, -1)
    person(sheet, (640, 17), 50, people.TOWNSFOLK[3], people.WALKING, -1)
    person(sheet, (222, 24), 92, people.GUIDE)
    person(sheet, (175, 30), 84, people.BEARER, people.RESTING)
    belongings.loads(sheet, (115, 24), 1.1)
    land.bank(sheet, [(0, 24), (60, 18), (130, 0)])


def homecoming(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet)
    harbour.domed_church(sheet, (502, 112), 0.45)
    for x in range(0, 700, 34):
        with sheet.placed((x, 112), 0.5):
            harbour.warehouse(sheet, (0, 0), 62, sheet.uniform(28, 62), 0.6)
    land.water(sheet, [(0, 112), (700, 112), (700, 40), (0, 40)])
    sky.glow(sheet, UMBER, (220, 68), 150, 0.75, flat=9)
    sky.plume(sheet, BROWN, (215, 184), -1.6, 0.45)
    harbour.steamer(sheet, (215, 74))
    for x, long, tall, haze in ((528, 56, 84, 0.25), (582, 60, 104, 0.15), (640, 66, 96, 0.05)):
        harbour.warehouse(sheet, (x, 54), long, tall, haze)
    harbour.quay(sheet, 56)
    sheet.shape(TAN, [(286, 106), (302, 106), (366, 48), (342, 48)], Hatch.LEVEL, 0.8)
    sheet.line(PALE, [(302, 106), (302, 118), (366, 64), (366, 48)], 1)
    cheering = (people.WAVING, people.RESTING, people.STANDING)
    crowd(sheet, (425, 48), (695, 48), 19, 58, people.EUROPEANS, cheering, -1, 0.25)
    harbour.street_lamp(sheet, (452, 38))
    crowd(sheet, (440, 30), (690, 30), 12, 70, people.EUROPEANS, cheering, -1, 0.08)
    crowd(sheet, (500, 11), (680, 11), 6, 82, people.EUROPEANS, cheering, -1)
    crowd(sheet, (25, 22), (125, 22), 4, 74, people.EUROPEANS, cheering)
    belongings.loads(sheet, (205, 22), 1.2)
    person(sheet, (268, 20), 84, people.GUIDE)
    person(sheet, (348, 15), 90, explorer, people.WAVING)
    person(sheet, (412, 14), 88, people.EUROPEANS[0], people.GREETING, -1)
    sky.birds(sheet, (420, 245), 7)
