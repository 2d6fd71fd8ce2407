"""The places that an expedition sets out to find."""

from skirmish.draw.colours import mix
from skirmish.draw.plates import belongings, dwellings, land, people, sky, trees
from skirmish.draw.plates.inks import AMBER, BLUE, BROWN, GREEN, SAND, TAN, WHITE
from skirmish.draw.plates.people import Dress, person
from skirmish.draw.plates.sheet import PlateSheet, rounded


def source(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet)
    peaks = [(0, 170), (150, 205), (250, 190), (380, 275), (440, 225), (520, 262), (620, 200), (700, 215)]
    land.mountains(sheet, peaks, 135, 0.35, mix(BLUE, TAN, 0.5))
    cliffs = [(0, 140), (230, 135), (350, 185), (420, 178), (455, 160), (490, 182), (580, 192), (700, 160)]
    land.mountains(sheet, cliffs, 100, 0.05, mix(GREEN, BROWN, 0.6))
    land.plain(sheet, 106, mix(GREEN, SAND, 0.55))
    near = [(432, 107), (370, 97), (440, 78), (300, 52), (290, 0)]
    far = [(640, 0), (520, 48), (590, 80), (490, 98), (480, 107)]
    land.water(sheet, rounded(near) + rounded(far))
    land.cascade(sheet, (455, 166), 106, 20)
    trees.woods(sheet, (180, 103), (410, 104), 9, 0.3)
    trees.woods(sheet, (505, 104), (700, 98), 11, 0.25)
    sky.glow(sheet, WHITE, (455, 108), 34, 0.95, flat=2)
    for x, y, size in ((400, 68, 8), (388, 66, 5), (530, 36, 12), (548, 33, 7)):
        land.rock(sheet, (x, y), size)
    trees.palm(sheet, (618, 40), 100, -10)
    trees.palm(sheet, (662, 24), 225, 4)
    trees.woods(sheet, (605, 14), (700, 26), 24, 0)
    land.bank(sheet, [(0, 70), (120, 56), (250, 66), (300, 50), (325, 14), (390, 0)])
    trees.acacia(sheet, (38, 58), 185)
    land.rock(sheet, (305, 6), 30, BROWN)
    belongings.loads(sheet, (95, 50), 0.9)
    person(sheet, (142, 53), 78, people.PORTER)
    person(sheet, (178, 54), 80, people.GUARD)
    person(sheet, (214, 55), 84, people.GUIDE)
    person(sheet, (262, 56), 86, explorer, people.POINTING)
    sky.birds(sheet, (590, 245), 6)


def city(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet)
    land.mountains(sheet, [(0, 170), (130, 200), (250, 150), (480, 140), (600, 195), (700, 170)], 100, 0.65)
    land.plain(sheet, 104, mix(GREEN, SAND, 0.6))
    trees.woods(sheet, (0, 102), (700, 102), 28, 0.2)
    trees.acacia(sheet, (520, 100), 135, 0.2)
    trees.acacia(sheet, (265, 100), 112, 0.3)
    trees.shade_tree(sheet, (150, 92), 130)
    dwellings.stone_wall(sheet, (230, 88), 340, (40, 66, 60, 44, 66, 50), 0.4)
    dwellings.conical_tower(sheet, (395, 72), 165)
    dwellings.stone_wall(sheet, (90, 68), 235, (14, 30, 72, 85, 85, 85, 52, 60, 22))
    dwellings.stone_wall(sheet, (452, 58), 250, (10, 36, 48, 95, 95, 95, 95))
    for x, y, size in ((345, 66, 13), (455, 54, 12), (96, 60, 17), (610, 153, 12), (205, 154, 9)):
        trees.bush(sheet, (x, y), size)
    for _ in range(22):
        land.rock(sheet, (sheet.uniform(325, 560), sheet.uniform(34, 58)), sheet.uniform(3, 7), SAND)
    land.bank(sheet, [(470, 0), (580, 26), (700, 32)])
    trees.bush(sheet, (665, 18), 34)
    trees.shade_tree(sheet, (8, 14), 310, 34)
    land.bank(sheet, [(0, 30), (90, 24), (190, 0)])
    person(sheet, (192, 22), 76, people.PORTER, people.WALKING)
    person(sheet, (250, 20), 80, explorer, people.RESTING)
    person(sheet, (292, 24), 80, people.GUIDE._replace(holds=None), people.POINTING)
    sky.birds(sheet, (470, 262), 5)


def mines(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet, mix(AMBER, BROWN, 0.5))
    land.mountains(sheet, [(0, 190), (90, 165), (600, 160), (700, 200)], 100, 0.6)
    twins = [(0, 105), (120, 160), (215, 255), (245, 292), (285, 240), (370, 185), (450, 238), (492, 290)]
    land.mountains(sheet, [*twins, (525, 250), (620, 160), (700, 125)], 72, 0.1)
    hill = [(0, 60), (190, 75), (290, 160), (400, 172), (500, 160), (620, 80), (700, 70)]
    land.mountains(sheet, hill, 58, 0, mix(TAN, BROWN, 0.8))
    land.plain(sheet, 62)
    for at, height in (((318, 128), 17), ((458, 130), 18), ((516, 88), 24), ((388, 62), 52)):
        dwellings.adit(sheet, at, height)
    dwellings.ladder(sheet, (302, 66), (314, 129))
    dwellings.ladder(sheet, (464, 68), (455, 131))
    dwellings.stone_wall(sheet, (520, 52), 95, (6, 26, 26, 12, 5))
    for _ in range(20):
        land.rock(sheet, (sheet.uniform(310, 560), sheet.uniform(26, 58)), sheet.uniform(3, 9))
    trees.baobab(sheet, (640, 30), 150)
    land.bank(sheet, [(0, 44), (120, 26), (260, 24), (340, 0)])
    land.rock(sheet, (26, 16), 52, BROWN)
    trees.bush(sheet, (70, 6), 22)
    trees.bush(sheet, (600, 24), 14)
    person(sheet, (118, 24), 76, people.PORTER, people.WALKING)
    person(sheet, (160, 22), 78, people.GUARD, people.WALKING)
    person(sheet, (205, 20), 82, people.GUIDE)
    person(sheet, (250, 18), 84, explorer, people.POINTING)
    sky.birds(sheet, (370, 250), 4)
