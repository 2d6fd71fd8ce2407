"""The miniatures that a profile or weapon may ask for. The rules never read these."""

FIGURE_LOOKS = (
    *("explorer", "lady", "sergeant", "askari", "boer", "mercenary", "arab", "guide", "bearer", "headman"),
    *("chief", "champion", "warrior", "archer", "musketeer", "villager"),
    *("canoe", "lion", "elephant", "buffalo", "hippo", "crocodile"),
)
WEAPON_LOOKS = ("rifle", "musket", "pistol", "bow", "spear", "javelin", "sword", "club", "axe")
