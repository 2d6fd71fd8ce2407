"""The rules on one page, with the numbers in force."""

from html import escape

from skirmish.house_rules import changes_in
from skirmish.reports.pages import page
from skirmish.ruleset import Rules

_STYLE = """
h1 { font-size: 1.5em; margin: 0 0 .3em; }
main { columns: 2; column-gap: 1.6em; font-size: .88em; line-height: 1.25; }
section { break-inside: avoid; }
h2 { font-size: 1.05em; margin: 0; padding-top: .45em; border-bottom: 1px solid; }
main p { margin: .15em 0; }
footer { margin-top: .6em; font-size: .75em; }
@page { margin: 11mm; }
@media print { body { font-size: 10.9pt; max-width: none; padding: 0; } }
"""
_MOST_CHANGES = 12
_Section = tuple[str, list[str]]


def _basics(r: Rules) -> list[_Section]:
    one, two = r.dice.one_goal_from, r.dice.two_goals_from
    faces = f"A die of {one} or more is a goal" + (f", and {two} or more is two." if two <= 6 else ".")
    turns = (
        "The leaders roll Ini (Ag + M). The winner says who starts, and the sides take turns, "
        "a unit at a time."
        if r.round.initiative == "alternate"
        else "All units act in falling order of Ini (Ag + M). Ties roll off."
    )
    often = "once" if r.attack.per_activation == 1 else f"{r.attack.per_activation} times"

    def kinds(*goings: str) -> str:
        return (
            ", ".join(kind.replace("-", " ") for kind, going in r.terrain.items() if going in goings)
            or "none"
        )

    move = r.movement
    return [
        (
            "Dice and turns",
            [
                f"{faces} To win an opposed roll, beat the other's goals. "
                f"No pool is under {r.dice.smallest_pool}.",
                f"{turns} A unit spends its AP in any order, and attacks {often}.",
            ],
        ),
        (
            "Moving, in AP an inch",
            [
                f"Open ({kinds('open', 'path')}): {move.open:g}. Wading ({kinds('ford')}): {move.ford:g}.",
                f"Soft cover ({kinds('soft')}): {move.soft:g}.",
                f"Hard cover ({kinds('hard')}): {move.hard:g}.",
                f"Canoes only ({kinds('water')}): {move.canoe:g}. Impassable: {kinds('solid')}.",
                f"Standing up costs {move.stand_up:g} AP. A group keeps gaps of "
                f'{r.groups.chain_gap:g}", all within {r.groups.spread:g}" of one figure.',
            ],
        ),
        (
            "Sight",
            [
                f'Blocked by solid terrain, or by over {r.sight.limit:g}" of cover, '
                f"with hard cover counted ×{r.sight.hard_weight:g}. "
                "A target has the best cover that it is in, "
                f'or that lies over {r.sight.ignore_near:g}" from the shooter.'
            ],
        ),
    ]


def _attacks(r: Rules) -> list[_Section]:
    attack, shot, close, special = r.attack, r.shooting, r.close_combat, r.special
    group = (
        f"+{attack.per_figure} for each further figure"
        if r.groups.attack == "pooled"
        else "each figure rolls for itself"
    )
    to = {"hit": "to hit", "damage": "damage"}
    return [
        (
            "Attacks",
            [
                f"To hit: Ag + accuracy against Ag; {group}; +{attack.from_hiding} from hiding; "
                f"−{attack.prone_penalty} if prone.",
                f"Damage: its dice, +1 for every {attack.margin_per_die} goals of margin, against "
                "S. Each goal over is a wound: one Vit, or the nearest figure, up to attackers × sweep.",
                f"At 0 Vit a character needs {attack.stay_up_goals} goals on Rs to stay up, "
                "until the next wound.",
            ],
        ),
        (
            f"Shooting: {shot.ap:g} AP",
            [
                f"Defence: +{shot.soft_cover} in soft cover, +{shot.hard_cover} in hard, "
                f"+{shot.prone} if prone, −{shot.close_range_penalty} within {shot.close_range:.0%} "
                "of the range. Never into or out of close combat.",
                "Dive!: a standing target may go prone before the roll. Irregulars always do.",
            ],
        ),
        (
            f"Close combat: {close.ap:g} AP",
            [
                f'Figures within {close.reach:g}" take part. Damage is S + the weapon. To hit: '
                f"+{close.prone_target} against the prone, "
                f"and +{close.per_friend} for each other friend in contact, "
                f"up to {close.most_friends}.",
                f"Break away: {close.break_away_ap:g} AP and Ag against Ag. "
                f"It is free from the unarmed, or at {close.free_break_odds:g} to 1.",
                f'Charge: a straight run of {r.charge.shortest:g}" or more, for '
                f"{r.charge.pace:.0%} of the move's AP but at least {r.charge.least_ap:g}, "
                f"with the attack and +{r.charge.damage} {to[r.charge.goes_to]}. "
                "Not from or through hard cover.",
            ],
        ),
        (
            "Special actions (not for irregulars)",
            [
                f"Precision Attack: {special.precision_ap:g} AP, "
                f"a shot with +{special.precision_dice} {to[special.precision_to]}.",
                f"Measured Strike: {special.measured_ap:g} AP, "
                f"a blow with +{special.measured_dice} {to[special.measured_to]}.",
                f"Concentrated Fire: {special.concentrated_ap:g} AP, "
                f"{special.concentrated_figures} or more figures, no move, "
                f"+{special.concentrated_dice} {to[special.concentrated_to]}.",
                f"Hold Action: {special.hold_ap:g} AP, and {shot.ap:g} kept for one shot at an "
                "enemy that moves.",
                f"Soliloquy (characters): {special.soliloquy_ap:g} AP, "
                f'within {special.soliloquy_range:g}", M against Rs. '
                f"The target loses the margin in AP, up to {special.soliloquy_most_ap}, "
                "and checks courage.",
            ],
        ),
    ]


def _the_rest(r: Rules) -> list[_Section]:
    courage, spot, guard, end = r.courage, r.spotting, r.bodyguard, r.ending
    return [
        (
            "Hiding and spotting",
            [
                f"Hide: {r.hiding.ap:g} AP, in cover or unseen, and not after attacking. "
                "It ends on attacking, on being seen in the open, "
                f'or with an enemy within {r.hiding.reveal_within:g}".',
                f"Spot: {spot.ap:g} AP, M against Ag; +{spot.per_retry} for each earlier try; "
                f'the hider has −{spot.close_penalty} within {spot.close:g}".',
                f"A blind moves with at most {r.blinds.ap} AP, "
                f'and is set down within {r.blinds.set_down_within:g}". '
                f"A decoy has Ag {r.blinds.decoy_agility}.",
            ],
        ),
        (
            "Bodyguard",
            [
                f'Within {guard.within:g}" of a character, '
                f"it takes {guard.shots_per_round} shot a round for it, "
                f"or steps into a close combat with {guard.goals} goal on M."
            ],
        ),
        (
            f"Courage: {courage.goals} goals on Rs",
            [
                f"Irregulars: −{courage.irregular_penalty} (but at least {courage.irregular_least}), "
                f"then +{courage.per_figure} for each further figure, up to {courage.numbers_cap}. "
                f'Leader within {courage.leader_within:g}": +{courage.leader_dice}.',
                f"A group checks on losing {courage.heavy_losses} figures at once, "
                f"on any loss that leaves {courage.weak_share:.0%} or fewer, "
                f'and when its leader falls within {courage.leader_down_within:g}". '
                "Anyone checks when a fearsome enemy makes contact.",
                "Failing breaks it, and failing a forced check again routs it. A broken unit "
                f"checks as it activates: it rallies with {courage.rally_share:.0%} of its AP, "
                "or runs for its edge.",
            ],
        ),
        (
            "Surprise and Luck",
            [
                "Best M against stealth. Level or worse: the enemy goes first. Worse by "
                f"{r.surprise.margin}: units also lose {r.surprise.caught_share:.0%} of their AP in "
                f"round 1. Better by {r.surprise.margin}: go first, "
                "and the nearest hidden enemy is shown.",
                "A level of Luck throws your own dice again.",
            ],
        ),
        (
            "The end",
            [
                f"A side loses at the end of a round with {end.break_share:.0%} of its fighters' "
                "points out of action. When time is up, the better score wins.",
                f"Each fallen figure rolls a die, +{end.doctor} with a doctor, "
                f"−{r.canoes.drowning} in the water: dead on {end.dead_on} or less, else wounded. "
                f"The loser's wounded are captured on a further {end.captured_on} or less. "
                f"A character on {end.wounded_share:.0%} of its Vit or less is wounded.",
            ],
        ),
    ]


def reference_page(rules: Rules) -> str:
    sections = "\n".join(
        f"<section><h2>{escape(title)}</h2>{''.join(f'<p>{escape(line)}</p>' for line in lines)}</section>"
        for title, lines in (*_basics(rules), *_attacks(rules), *_the_rest(rules))
    )
    changes = [
        f"{heading} {key} = {value}".replace("_", " ")
        for heading, keys in changes_in(rules).items()
        for key, value in keys.items()
    ]
    more = f", and {len(changes) - _MOST_CHANGES} more" * (len(changes) > _MOST_CHANGES)
    foot = f"Changed from the standard rules: {'; '.join(changes[:_MOST_CHANGES])}{more}. " * bool(changes)
    foot += "Unofficial. Many of these are house rules, where the Colonial rules are silent."
    title = f"SuperSystem Colonial at a glance: {rules.name}"
    return page(
        title,
        f"<h1>{escape(title)}</h1>\n<main>\n{sections}\n</main>\n<footer>{escape(foot)}</footer>",
        _STYLE,
    )
