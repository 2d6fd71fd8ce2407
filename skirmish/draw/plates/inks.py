"""The printer's sepias, and the few colours that are added by hand."""

from skirmish.draw.colours import Colour

WHITE: Colour = (250, 243, 222)
PALE: Colour = (228, 211, 172)
SAND: Colour = (203, 178, 132)
TAN: Colour = (164, 134, 94)
BROWN: Colour = (112, 84, 57)
UMBER: Colour = (72, 52, 36)
BLACK: Colour = (36, 26, 19)

BLUE: Colour = (140, 167, 168)
INDIGO: Colour = (62, 78, 98)
GREEN: Colour = (122, 126, 78)
RED: Colour = (170, 68, 46)
AMBER: Colour = (240, 184, 104)
