"""How fights, and some journeys, end."""

from skirmish.draw.colours import mix
from skirmish.draw.plates import belongings, dwellings, land, people, sky, trees
from skirmish.draw.plates.inks import AMBER, BLACK, BROWN, GREEN, INDIGO, PALE, SAND, TAN, UMBER, WHITE
from skirmish.draw.plates.people import Dress, crowd, person
from skirmish.draw.plates.sheet import Hatch, PlateSheet, rounded


def death(sheet: PlateSheet, explorer: Dress) -> None:
    sky.dusk(sheet, (345, 122))
    sheet.gloom = 0.4
    crest = [(0, 135), (180, 122), (350, 98), (480, 104), (620, 140), (700, 122)]
    land.mountains(sheet, crest, 84, 0.3, BROWN)
    land.plain(sheet, 86, TAN)
    sky.glow(sheet, AMBER, (400, 66), 210, 0.8, flat=4.5)
    trees.acacia(sheet, (655, 82), 50, 0.35)
    trees.shade_tree(sheet, (190, 40), 250, 76)
    belongings.grave(sheet, (322, 32), explorer.hat)
    person(sheet, (402, 28), 90, people.GUIDE._replace(holds=None), people.MOURNING, -1)
    mourners = (people.BEARER, people.ELDER, people.GUARD, people.BEARER)
    for at, dress in zip(((462, 36), (496, 28), (540, 35), (578, 27)), mourners, strict=True):
        person(sheet, at, 84, dress, people.MOURNING, -1)
    person(sheet, (240, 26), 86, people.BEARER, people.MOURNING)
    belongings.loads(sheet, (630, 32), 0.9)
    land.bank(sheet, [(0, 38), (130, 22), (330, 6), (560, 10), (700, 24)], UMBER, 15)
    sky.birds(sheet, (560, 205), 4)


def captivity(sheet: PlateSheet, explorer: Dress) -> None:
    sky.night(sheet, (520, 238))
    sheet.gloom = 0.45
    land.mountains(sheet, [(0, 200), (140, 175), (420, 165), (620, 195), (700, 180)], 120, 0.5)
    for x, height in ((75, 165), (122, 135), (630, 150)):
        trees.palm(sheet, (x, 100), height, sheet.uniform(-10, 10), 0.1)
    land.plain(sheet, 90, TAN)
    dwellings.stockade(sheet, (0, 84), (700, 84), 66, 0.2)
    sheet.gloom = 0.34
    dwellings.house(sheet, (300, 52), 170)
    sheet.gloom = 0.0
    sheet.shape(AMBER, rounded([(262, 52), (260, 116), (318, 116), (316, 52)]))
    sheet.gloom = 0.72
    belongings.stool(sheet, (282, 53), 62)
    person(sheet, (282, 53), 62, explorer, people.BROODING)
    for x in (268, 298, 309):
        sheet.line(BLACK, [(x, 52), (x, 108)], 1.3)
    sky.glow(sheet, AMBER, (288, 46), 42, 0.45, flat=3)
    sky.plume(sheet, mix(INDIGO, PALE, 0.4), (455, 58), 0.3, 0.12)
    sky.glow(sheet, AMBER, (455, 48), 75, 0.7, flat=1.6)
    sheet.gloom = 0.0
    belongings.campfire(sheet, (455, 38))
    sheet.gloom = 0.15
    person(sheet, (408, 30), 82, people.SPEARMAN)
    belongings.stool(sheet, (510, 32), 82)
    person(sheet, (510, 32), 82, people.TOWNSFOLK[1], people.SEATED, -1)
    sheet.gloom = 0.78
    dwellings.stockade(sheet, (0, -4), (175, -44), 125)
    dwellings.stockade(sheet, (570, -44), (700, -4), 125)


def victory(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet, BROWN)
    land.mountains(sheet, [(0, 150), (170, 175), (330, 135), (560, 165), (700, 140)], 100, 0.5)
    land.plain(sheet, 104)
    trees.acacia(sheet, (455, 100), 52, 0.4)
    sky.plume(sheet, UMBER, (520, 98), 0.9, 0.42)
    sky.plume(sheet, UMBER, (130, 102), 1.6, 0.5)
    trees.baobab(sheet, (622, 66), 170, 0.05)
    sky.mist(sheet, WHITE, 104, 24, 0.9)
    column = (people.GUARD, people.GUARD, people.PORTER)
    crowd(sheet, (20, 70), (300, 76), 13, 42, column, haze=0.35)
    belongings.litter(sheet, (500, 52), 62, 0.1)
    sky.mist(sheet, WHITE, 66, 14, 0.6)
    land.bank(sheet, [(0, 44), (200, 34), (380, 44), (500, 24), (700, 26)], BROWN, 11)
    belongings.banner(sheet, (266, 30), 165)
    leaning = people.GUARD._replace(holds="staff")
    for x, y, dress, nod in ((62, 32, people.GUARD, 0), (100, 24, leaning, 3), (205, 31, people.GUARD, 1)):
        person(sheet, (x, y), 94, dress, people.STANDING._replace(nod=nod))
    land.rock(sheet, (146, 20), 27)
    person(sheet, (152, 18), 94, people.GUARD._replace(holds=None), people.BROODING)
    person(sheet, (249, 28), 98, people.GUARD._replace(holds=None))
    person(sheet, (335, 32), 100, people.GUIDE)
    person(sheet, (392, 26), 106, explorer, people.MOURNING)
    belongings.loads(sheet, (610, 18), 1.1)
    sky.mist(sheet, PALE, 44, 12, 0.3)
    sky.birds(sheet, (230, 240), 4)


def triumph(sheet: PlateSheet, explorer: Dress) -> None:
    sky.day(sheet)
    land.mountains(sheet, [(0, 128), (120, 150), (300, 126), (500, 196), (610, 160), (700, 172)], 98, 0.5)
    land.plain(sheet, 102)
    sky.glow(sheet, AMBER, (350, 100), 330, 0.5, flat=4)
    trees.acacia(sheet, (640, 92), 66, 0.3)
    trees.acacia(sheet, (62, 66), 178, 0.05)
    crowd(sheet, (470, 70), (690, 80), 10, 42, (people.PORTER,), (people.WALKING,), haze=0.3)
    land.bank(sheet, [(0, 26), (170, 34), (340, 68), (480, 36), (700, 22)], BROWN, 10)
    belongings.banner(sheet, (318, 54), 185)
    person(sheet, (300, 52), 98, people.GUARD._replace(holds=None))
    person(sheet, (366, 52), 104, explorer, people.GREETING)
    person(sheet, (421, 47), 108, people.GUIDE._replace(holds=None), people.GREETING, -1)
    cheering = people.GUARD._replace(holds="raised gun")
    for x, y, dress in ((122, 22, people.BEARER), (172, 26, cheering), (236, 33, cheering)):
        person(sheet, (x, y), 95, dress, people.WAVING)
    for x, y, dress in ((502, 28, cheering), (556, 22, people.BEARER)):
        person(sheet, (x, y), 96, dress, people.WAVING, -1)
    person(sheet, (602, 18), 94, people.GUARD, facing=-1)
    belongings.loads(sheet, (654, 14), 1.1)
    sky.birds(sheet, (520, 245), 5)


def hunt(sheet: PlateSheet, explorer: Dress) -> None:
    """No animal is shown, so that it suits any: only a trail that goes into the reeds by the water."""
    sky.day(sheet)
    land.mountains(sheet, [(0, 142), (180, 160), (380, 126), (560, 140), (700, 128)], 108, 0.6)
    land.plain(sheet, 112)
    trees.woods(sheet, (440, 110), (700, 112), 16, 0.45)
    land.water(sheet, [(360, 104), (700, 107), (700, 58), (520, 70), (410, 88)])
    trees.acacia(sheet, (300, 106), 50, 0.4)
    trees.shade_tree(sheet, (48, 52), 235, 70)
    sheet.shape(PALE, rounded([(190, 0), (350, 36), (520, 58), (545, 50), (440, 24), (370, 0)]), Hatch.LEVEL)
    for step in range(8):
        with sheet.placed((366 + step * 20, 14 + step * 4.8 + step % 2 * 5), 1.25 - step * 0.08):
            sheet.oval(UMBER, (0, 0), 5, 1.9)
            for toe in ((6.5, 2.2), (8.2, 0.2), (6.5, -1.9)):
                sheet.oval(UMBER, toe, 1.6, 0.7)
    for y, west, colour in ((62, 480, GREEN), (48, 555, TAN), (32, 570, GREEN), (12, 600, UMBER)):
        for x in range(west, 710, 7):
            at, tall = (x, y + sheet.uniform(-4, 4)), min(92, 34 + (x - west) * 0.7)
            land.tuft(
                sheet, at, tall * sheet.uniform(0.7, 1.1), mix(colour, BLACK, sheet.uniform(0, 0.5)), 0.8
            )
    person(sheet, (112, 40), 92, people.GUIDE)
    person(sheet, (168, 26), 104, people.GUARD._replace(holds="levelled gun"), people.STALKING)
    person(sheet, (256, 32), 112, explorer._replace(holds="levelled gun"), people.STALKING)
    person(sheet, (332, 16), 112, people.GUARD._replace(holds=None), people.TRACKING)
    land.bank(sheet, [(0, 30), (120, 14), (300, 3), (520, 4), (700, 18)], UMBER, 14)
    sky.birds(sheet, (570, 185), 9)


def defeat(sheet: PlateSheet, explorer: Dress) -> None:
    sky.dusk(sheet, (590, 128))
    sheet.gloom = 0.35
    crest = [(0, 150), (150, 175), (260, 128), (380, 142), (590, 108), (700, 135)]
    land.mountains(sheet, crest, 98, 0.3, BROWN)
    sky.plume(sheet, UMBER, (250, 100), -0.9, 0.3)
    land.plain(sheet, 100, TAN)
    far, near = [(0, 52), (380, 58), (600, 86), (640, 100)], [(648, 100), (640, 72), (420, 30), (0, 14)]
    sheet.shape(SAND, rounded(far) + rounded(near))
    sky.glow(sheet, AMBER, (440, 76), 300, 0.7, flat=6)
    trees.acacia(sheet, (470, 96), 44, 0.35)
    trees.baobab(sheet, (72, 72), 165, 0.1)
    person(sheet, (632, 88), 22, people.BEARER, people.TRUDGING, haze=0.3)
    person(sheet, (612, 80), 30, people.PORTER, people.TRUDGING, haze=0.3)
    person(sheet, (582, 72), 38, people.GUARD, people.TRUDGING, haze=0.3)
    belongings.litter(sheet, (505, 56), 54, 0.15)
    person(sheet, (425, 44), 70, people.GUIDE, people.TRUDGING)
    belongings.litter(sheet, (315, 34), 80)
    person(sheet, (200, 28), 88, explorer._replace(holds="staff"), people.TRUDGING)
    person(sheet, (135, 26), 86, people.GUARD, people.TRUDGING)
    belongings.loads(sheet, (58, 26), 1.1)
    land.bank(sheet, [(0, 16), (250, 4), (480, 10), (700, 40)], UMBER, 14)
    belongings.loads(sheet, (520, 16), 1.2)
    sky.birds(sheet, (260, 215), 6, BLACK)
