"""The chain. Each stage's battles are played with the numbers of those before it."""

from calibration import formula, luck, quick_captives, quick_factors, quick_table, veteran, winning
from calibration.stage import Size, Stage

_FACTORS = Size(175, 105), Size(2100, 1050)  # two stages share these battles
STAGES = (
    Stage(veteran.FILE, veteran.refit, short=Size(360, 240), full=Size(12_000, 4000), changes_battles=True),
    Stage(formula.FILE, formula.refit, short=Size(400, 300), full=Size(6300, 4000), changes_battles=True),
    Stage(winning.FILE, winning.refit, short=Size(900, 300), full=Size(4000, 1000)),
    Stage(quick_table.FILE, quick_table.refit, short=Size(330, 170), full=Size(4400, 1100)),
    Stage(quick_factors.FILE, quick_factors.refit, *_FACTORS),
    Stage(quick_captives.FILE, quick_captives.refit, *_FACTORS),
    Stage(luck.FILE, luck.refit, short=Size(400, 200), full=Size(8000, 1000)),
)
