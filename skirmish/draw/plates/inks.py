"""The printer's sepias, and the few colours that are added by hand."""

from skirmish.draw.colours import Colour

WHITE: Colour = (250, 243, 222)
PALE: Colour = (228, 211, 172)
SAND: Colour = (203, 178, 132)
TAN: Colour = (164, 134, 94)
BROWN: Colour = (112, 84, 57)
UMBER: Colour = (72, 52, 36)
BLACK: Colour = (36, 26, 19)

BLUE: Colour = (146, 164, 158)
INDIGO: Colour = (68, 78, 88)
GREEN: Colour = (128, 124, 80)
RED: Colour = (160, 74, 52)
AMBER: Colour = (238, 192, 122)
