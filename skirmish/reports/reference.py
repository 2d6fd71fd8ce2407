"""The rules on one page, with the numbers in force."""

from html import escape
from itertools import starmap

from skirmish.battle.actions import all_kinds
from skirmish.battle.engine.action import Topic
from skirmish.battle.rules import giving_way
from skirmish.reports import volley_table
from skirmish.reports.pages import page
from skirmish.rules.house_rules import changes_in
from skirmish.rules.ruleset import Rules

_STYLE = """
h1 { font-size: 1.5em; margin: 0 0 .3em; }
main { columns: 2; column-gap: 1.6em; font-size: .88em; line-height: 1.25; }
section { break-inside: avoid; }
h2 { font-size: 1.05em; margin: 0; padding-top: .45em; border-bottom: 1px solid; }
main p { margin: .15em 0; }
footer { margin-top: .6em; font-size: .75em; }
@page { margin: 11mm; }
main table { width: 100%; font-size: .9em; line-height: 1.1; }
main th, main td { padding: .05em .1em; text-align: center; }
@media print { body { font-size: 9.4pt; max-width: none; padding: 0; } }
"""
_MOST_CHANGES = 12
_Section = tuple[str, list[str]]


def _actions(rules: Rules, topic: Topic) -> list[str]:
    return [line for kind in all_kinds() if kind.topic == topic and (line := kind.reference(rules))]


def _if(in_force: object, words: str) -> str:
    return words if in_force else ""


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
                f'A group keeps gaps of {r.groups.chain_gap:g}", '
                f'all within {r.groups.spread:g}" of one figure.',
                " ".join(_actions(r, "moving")),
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
    attack, shot, close = r.attack, r.shooting, r.close_combat
    group = (
        f"+{attack.per_figure} for each further figure"
        if r.groups.attack == "pooled"
        else "each figure for itself"
    )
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
            "Shooting",
            [
                *_actions(r, "shooting"),
                f"Defence: +{shot.soft_cover} in soft cover, +{shot.hard_cover} in hard, "
                f"+{shot.prone} if prone, "
                f"−{shot.close_range_penalty} within {shot.close_range:.0%} of the range.",
            ],
        ),
        (
            "Close combat",
            [
                f"Damage is S + the weapon. To hit: +{close.prone_target} against the prone, "
                f"and +{close.per_friend} for each other friend in contact, up to {close.most_friends}."
                + _if(
                    close.ganging_up,
                    f" On a character, +1 for each further figure, up to {close.ganging_up}.",
                ),
                *_actions(r, "close combat"),
                _if(
                    close.strike_back == "survivors",
                    "Once a round, an unbroken target strikes back at once. ",
                )
                + _if(
                    close.fall_back,
                    f'The side with more wounds moves figures within {close.fall_back:g}" of the winner '
                    "that far back, not into hard cover. Animals stay, as does a bodyguard by its ward.",
                ),
            ],
        ),
        ("Special actions (not for irregulars)", _actions(r, "special")),
    ]


def _the_rest(r: Rules) -> list[_Section]:
    courage, end = r.courage, r.ending
    reaches = (
        _if(courage.leader_within or not courage.reach_per_mind, f'{courage.leader_within:g}"'),
        _if(courage.reach_per_mind, f'{courage.reach_per_mind:g}" × its M'),
    )
    reach, losses = " + ".join(filter(None, reaches)), "on any loss"
    if courage.weak_share < 1:
        losses += f" that leaves {courage.weak_share:.0%} or fewer, on losing {courage.heavy_losses} at once"
    return [
        (
            "Hiding and spotting",
            [
                *_actions(r, "hiding"),
                f"A blind moves with at most {r.blinds.ap} AP, "
                f'and is set down within {r.blinds.set_down_within:g}". '
                f"A decoy has Ag {r.blinds.decoy_agility}.",
            ],
        ),
        ("Bodyguard", _actions(r, "bodyguard")),
        ("Abilities (each is on its unit's card)", [" ".join(_actions(r, "abilities"))]),
        (
            f"Courage: {courage.goals} goals on Rs",
            [
                f"Irregulars: −{courage.irregular_penalty} (but at least {courage.irregular_least}), "
                f"then +{courage.per_figure} for each further figure, up to {courage.numbers_cap}. "
                + _if(courage.per_quarter, f"−{courage.per_quarter} for each full quarter fallen. ")
                + f"Leader within {reach}: +{courage.leader_dice}.",
                f'A group checks {losses}, and when its leader falls within {courage.leader_down_within:g}". '
                + _if(
                    courage.hurt_share,
                    f"A character checks if wounded to {courage.hurt_share:.0%} Vit or less. ",
                )
                + "Anyone checks when a fearsome enemy makes contact.",
                _if(r.followers.more_goals, f"Unarmed henchmen need {r.followers.more_goals} more goals. ")
                + _if(
                    r.followers.nerve == "timid",
                    "The unarmed never charge or strike back, and check at any loss or armed contact.",
                ),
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
                *_actions(r, "luck"),
            ],
        ),
        (
            "The end",
            [
                f"{giving_way.in_words(r)} When time is up, the better score wins.",
                _if(
                    end.cut_off_on or end.scatter_on,
                    "Pursuit: each beaten henchman with fewer AP than the winner's fastest steady group "
                    f"has fled on {end.cut_off_on} or less, or {end.scatter_on} or less if unarmed. ",
                )
                + _if(
                    end.caught_on,
                    f"A wounded or engaged character is captured on {end.caught_on} or less.",
                ),
                f"Each fallen figure rolls a die, +{end.doctor} with a doctor, "
                f"−{r.canoes.drowning} in the water: dead on {end.dead_on} or less, else wounded. "
                f"The loser's wounded are captured on a further {end.captured_on} or less"
                f"{_if(end.prisoners_each, f', up to {end.prisoners_each} for each fit captor')}. "
                f"A character on {end.wounded_share:.0%} of its Vit or less is wounded.",
            ],
        ),
    ]


def _section(title: str, lines: list[str]) -> str:
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines if line)
    return f"<section><h2>{escape(title)}</h2>{paragraphs}</section>"


def reference_page(rules: Rules) -> str:
    sections = "\n".join(starmap(_section, (*_basics(rules), *_attacks(rules), *_the_rest(rules))))
    table = _if(rules.groups.attack == "by-figure", volley_table.as_html(rules))
    changes = [
        f"{heading} {key} = {value}".replace("_", " ")
        for heading, keys in changes_in(rules).items()
        for key, value in keys.items()
    ]
    more = f", and {len(changes) - _MOST_CHANGES} more" if len(changes) > _MOST_CHANGES else ""
    foot = f"Changed from the standard rules: {'; '.join(changes[:_MOST_CHANGES])}{more}. " if changes else ""
    foot += "Unofficial. Many of these are house rules, where the Colonial rules are silent."
    title = f"SuperSystem Colonial at a glance: {rules.name}"
    return page(
        title,
        f"<h1>{escape(title)}</h1>\n<main>\n{sections}{table}\n</main>\n<footer>{escape(foot)}</footer>",
        _STYLE,
    )
