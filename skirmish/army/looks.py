"""The miniatures that a profile or weapon may ask for. The rules never read these."""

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
