"""The miniatures that a profile or weapon may ask for, and how a force is painted. No rule reads these."""

from typing import Annotated

from skirmish.files.models import FileModel, one_of

FIGURE_LOOKS = (
    *("explorer", "lady", "sergeant", "askari", "boer", "mercenary", "arab", "guide", "bearer", "headman"),
    *("chief", "champion", "warrior", "archer", "musketeer", "villager"),
    *("surgeon", "hunter", "gunner"),
    *("merchant", "jemadar", "baluchi", "ruga-ruga", "porter", "cannoneer"),
    *("general", "singer", "envoy", "royal-guard", "senior", "cadet", "scout", "guard"),
    *("elder", "master-archer", "healer", "forest-hunter", "forest-archer", "forest-spearman", "net-hunter"),
    *("officer", "redcoat", "lancer", "bugler"),
    *("canoe", "lion", "elephant", "buffalo", "hippo", "crocodile"),
)
WEAPON_LOOKS = (
    "rifle",
    "musket",
    "pistol",
    "bow",
    "spear",
    "javelin",
    "sword",
    "club",
    "axe",
    "maxim",
    "cannon",
    "field-gun",
    "lance",
)
DRESSES = ("tunic", "breeches", "shorts", "smock", "robe", "gown", "wrap", "kilt", "tails", "barkcloth")
HEADGEAR = (
    *("bare", "helmet", "slouch", "sun-hat", "fez", "kepi", "turban", "cap", "headwrap"),
    *("band", "head-ring", "feather", "plumes", "mane", "fur-cap"),
)
DYES = {
    "white": (240, 234, 218),
    "cream": (226, 208, 166),
    "khaki": (196, 168, 112),
    "straw": (230, 200, 120),
    "gold": (240, 186, 48),
    "ochre": (206, 132, 44),
    "orange": (232, 112, 32),
    "rust": (170, 80, 40),
    "scarlet": (212, 40, 32),
    "crimson": (148, 26, 40),
    "purple": (122, 52, 134),
    "navy": (38, 50, 104),
    "blue": (48, 92, 180),
    "sky": (128, 172, 216),
    "teal": (36, 124, 124),
    "green": (54, 128, 68),
    "olive": (106, 114, 66),
    "tan": (164, 118, 68),
    "brown": (108, 74, 46),
    "grey": (136, 136, 134),
    "black": (44, 40, 42),
}
_Dye = Annotated[str, one_of("colour", DYES)]


class Paint(FileModel):
    """How a force is painted. Whatever is left out stays as each miniature has it."""

    dress: Annotated[str, one_of("dress", DRESSES)] | None = None
    headgear: Annotated[str, one_of("headgear", HEADGEAR)] | None = None
    coat: _Dye | None = None
    trim: _Dye | None = None
    hat: _Dye | None = None
    shield: _Dye | None = None

    @property
    def chosen(self) -> dict[str, str]:
        return self.model_dump(exclude_none=True)


UNPAINTED = Paint()
