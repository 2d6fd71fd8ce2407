"""Every number and switch of the rules, each declared once: its type, standard value, source and meaning.

Rules files, the House Rules screen and the rulebook are made from these. Distances are inches.
"""

from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from skirmish.files.errors import BadInput, choose
from skirmish.files.models import FileModel, Label, Number, Whole, one_of
from skirmish.rules.keys import Heading, Key

Going = Literal["open", "soft", "hard", "path", "ford", "water", "solid", "hill", "building"]
TERRAIN = {
    "open": Key("open", "H", "bare ground"),
    "trail": Key("path", "H", "a beaten track"),
    "bridge": Key("path", "H", "a way over water"),
    "scrub": Key("soft", "H", "low bushes"),
    "tall-grass": Key("soft", "H", "grass over head height"),
    "jungle": Key("soft", "H", "forest"),
    "swamp": Key("soft", "H", "reeds and mud"),
    "crops": Key("soft", "H", "planted fields"),
    "rocks": Key("hard", "H", "boulders"),
    "thicket": Key("hard", "H", "dense thorn"),
    "boma": Key("hard", "H", "a thorn fence"),
    "ruins": Key("hard", "H", "broken walls"),
    "ford": Key("ford", "H", "shallows"),
    "river": Key("water", "H", "running water"),
    "lake": Key("water", "H", "still water"),
    "hut": Key("solid", "H", "a hut or tent that nobody enters"),
    "cliff": Key("solid", "H", "sheer rock"),
    "hill": Key("hill", "H", "high ground, of level 1 to 3"),
    "building": Key("building", "H", "a house with doors"),
}
TERRAIN_KINDS = tuple(TERRAIN)
TERRAIN_NOTE = """What each kind of terrain counts as: "open", "soft" or "hard" cover; "path", which replaces
whatever lies under it; "ford", which replaces water; "water"; or "solid", which also blocks sight.
Only a hill can count as "hill", and only a building as "building"."""

_GROUND = "Terrain and movement"  # the rulebook's section, which has keys of several headings

_Dice = Annotated[Whole, Field(ge=0, le=20)]
_Count = Annotated[Whole, Field(ge=0, le=100)]
_Positive = Annotated[Whole, Field(ge=1, le=100)]
_Face = Annotated[Whole, Field(ge=0, le=6)]
_Inches = Annotated[Number, Field(ge=0, le=240)]
_Ap = Annotated[Number, Field(ge=0, le=100)]
_Rate = Annotated[Number, Field(ge=0.1, le=100)]
_Roll = Literal["hit", "damage"]
_Share = Annotated[Number, Field(ge=0, le=1)]


class DiceRules(Heading):
    section = "Dice"
    one_goal_from: Annotated[Whole, Field(ge=2, le=6), Key(4, "S", "the lowest face that scores a goal")]
    two_goals_from: Annotated[
        Whole, Field(ge=2, le=7), Key(6, "S", "the lowest face that scores two (7 for never)")
    ]
    smallest_pool: Annotated[Whole, Field(ge=1, le=20), Key(1, "H", "dice left after all modifiers")]


class BaseRules(Heading):
    section = "Profiles"
    width: Annotated[
        Number, Field(ge=0.25, le=6), Key(1.0, "H", "inches across a base, unless its profile says otherwise")
    ]
    contact: Annotated[
        Number,
        Field(ge=0.001, le=0.5),
        Key(0.01, "H", "a gap this small counts as contact", section="Words and measures"),
    ]


class VitalityRules(Heading):
    section = "Profiles"
    strength: Annotated[_Face, Key(1, "H", "Vit that a character has for each die of Strength")]
    resolve: Annotated[_Face, Key(1, "H", "Vit that a character has for each die of Resolve")]
    base: Annotated[_Count, Key(0, "H", "Vit that every character has besides")]


class GroupRules(Heading):
    section = _GROUND
    attack: Annotated[
        Literal["pooled", "by-figure"],
        Key(
            "by-figure",
            "H",
            '"by-figure": each rolls for itself. "pooled": one roll, with a die for each further figure',
            section="Attacks",
        ),
    ]
    largest: Annotated[Whole, Field(ge=1, le=30), Key(10, "H", "figures in a group", section="Profiles")]
    chain_gap: Annotated[
        Number, Field(ge=0.5, le=240), Key(2, "H", "the widest gap in a group's chain after a move")
    ]
    spread: Annotated[Number, Field(ge=2, le=240), Key(6, "H", "all figures end this near to one of them")]


class RoundRules(Heading):
    section = "A round"
    initiative: Annotated[
        Literal["alternate", "order"],
        Key("alternate", "S", '"alternate": the sides take turns. Or our own "order": all by falling Ini'),
    ]


class DeploymentRules(Heading):
    section = "Deployment"
    depth: Annotated[
        Number, Field(ge=1, le=240), Key(8, "H", "depth of a side's area, unless the scenario draws one")
    ]
    clear_of_enemies: Annotated[_Inches, Key(1, "H", "figures deploy further than this from any enemy")]


class MovementRules(Heading):
    section = _GROUND
    open: Annotated[_Rate, Key(1, "S", "AP per inch in the open, on a trail or on a bridge")]
    soft: Annotated[_Rate, Key(2, "C", "AP per inch in soft cover")]
    hard: Annotated[_Rate, Key(3, "C", "AP per inch in hard cover")]
    ford: Annotated[_Rate, Key(2, "H", "AP per inch in a ford")]
    canoe: Annotated[_Rate, Key(1, "H", "AP per inch for a canoe on water")]
    stand_up: Annotated[_Ap, Key(2, "S", "AP to stand up")]


class SightRules(Heading):
    section = "Sight and cover"
    limit: Annotated[_Inches, Key(6, "H", "inches of soft cover that one can see through")]
    hard_weight: Annotated[_Rate, Key(2, "H", "an inch of hard cover counts as this many of soft")]
    ignore_near: Annotated[
        _Inches, Key(3, "H", "cover this near the shooter's centre does not shield the target")
    ]


class HillRules(Heading):
    section = "Hills and buildings"
    climb: Annotated[_Ap, Key(2, "H", "AP for each level climbed")]
    crest: Annotated[_Inches, Key(3, "H", "a figure sees down only across this much ground of its own level")]
    lee: Annotated[_Inches, Key(2, "H", "what is this near the lower figure is not seen over")]
    higher: Annotated[
        _Dice, Key(1, "H", "dice to hit for the higher side in close combat", modifier="higher ground")
    ]
    uphill: Annotated[_Dice, Key(1, "H", "of a charge's dice that it loses uphill", modifier="uphill")]


class BuildingRules(Heading):
    section = "Hills and buildings"
    loophole: Annotated[_Inches, Key(2, "H", "a figure sees out, and is seen, across this much floor")]
    door_fighters: Annotated[_Positive, Key(2, "H", "figures of a unit that can strike through a door")]
    fire_ap: Annotated[_Ap, Key(3, "H", "AP to fire the thatch, or to beat the fire out")]
    fire_within: Annotated[_Inches, Key(1, "H", "figures this near the wall can fire the thatch")]
    fire_goals: Annotated[_Count, Key(2, "H", "goals needed for either, on a die for each figure")]
    fire_wounds: Annotated[_Count, Key(2, "H", "wounds each round to a unit in a blazing building")]


class AttackRules(Heading):
    section = "Attacks"
    per_activation: Annotated[
        Whole,
        Field(ge=1, le=10),
        Key(1, "S", "attacks that a unit may make in one activation", section="A round"),
    ]
    per_figure: Annotated[
        _Dice,
        Key(1, "H", "in a pooled attack, dice to hit for each figure beyond the first", modifier="# figures"),
    ]
    from_hiding: Annotated[
        _Dice, Key(1, "H", "dice to hit for an attack from hiding", modifier="from hiding")
    ]
    prone_penalty: Annotated[
        _Dice, Key(1, "H", "dice to hit that a prone attacker loses", section=_GROUND, modifier="prone")
    ]
    margin_per_die: Annotated[
        _Positive, Key(2, "S", "full goals of the margin to hit that add a damage die", modifier="a good hit")
    ]
    unarmed_damage: Annotated[_Dice, Key(0, "H", "damage of bare hands", section="Profiles")]
    stay_up_goals: Annotated[_Count, Key(3, "H", "goals on Resolve to stay up at 0 Vitality")]


class ShootingRules(Heading):
    section = "Attacks"
    ap: Annotated[_Ap, Key(3, "S", "AP for a shot")]
    soft_cover: Annotated[
        _Dice, Key(1, "C", "defence dice for soft cover", section=_GROUND, modifier="soft cover")
    ]
    hard_cover: Annotated[
        _Dice, Key(2, "S", "defence dice for hard cover", section=_GROUND, modifier="hard cover")
    ]
    prone: Annotated[
        _Dice, Key(2, "S", "defence dice for lying prone or diving", section=_GROUND, modifier="prone")
    ]
    close_range: Annotated[_Share, Key(0.5, "C", "the share of a weapon's range that is close range")]
    close_range_penalty: Annotated[
        _Dice, Key(1, "C", "defence dice lost at close range", modifier="close range")
    ]
    group_cover_share: Annotated[
        _Share, Key(0.5, "H", "the share of a group's seen figures that must have a cover")
    ]


class CloseCombatRules(Heading):
    section = "Attacks"
    ap: Annotated[_Ap, Key(3, "S", "AP for an attack")]
    reach: Annotated[
        _Inches, Key(0, "H", "figures this near a target figure take part (0 for those in contact)")
    ]
    fall_within: Annotated[
        _Inches,
        Key(
            0, "H", "only figures this near one that takes part can fall; an inch more for each further sweep"
        ),
    ]
    prone_target: Annotated[_Dice, Key(1, "S", "dice to hit a prone target", modifier="prone target")]
    per_friend: Annotated[
        _Dice,
        Key(
            1,
            "H",
            "dice to hit for each other friendly unit in contact with the target",
            modifier="friends in contact",
        ),
    ]
    most_friends: Annotated[_Count, Key(2, "H", "friendly units that count")]
    ganging_up: Annotated[
        _Dice,
        Key(
            2,
            "H",
            "the most dice to hit that figures gain against a character, at one for each beyond the first",
            modifier="ganging up",
        ),
    ]
    strike_back: Annotated[
        Literal["survivors", "nobody"],
        Key(
            "survivors",
            "H",
            '"survivors": those of the target still in reach answer each attack at once. Or "nobody"',
        ),
    ]
    fall_back: Annotated[
        Number, Field(ge=0, le=12), Key(3, "H", "inches that the side with more wounds then gives ground")
    ]
    break_away_ap: Annotated[_Ap, Key(2, "H", "AP to try to break away")]
    free_break_odds: Annotated[_Rate, Key(3, "H", "breaking away is free at this many figures to one")]


class ChargeRules(Heading):
    section = "Attacks"
    shortest: Annotated[_Inches, Key(2, "H", "the shortest charge")]
    pace: Annotated[_Rate, Key(0.8, "H", "a charge costs this share of what the move would")]
    least_ap: Annotated[_Ap, Key(5, "H", "the least AP for a charge")]
    pays_for: Annotated[
        Literal["dearest", "first"],
        Key(
            "dearest",
            "H",
            'a group pays for its "dearest" figure, or for the "first" while the rest keep up as they can',
        ),
    ]
    goes_to: Annotated[_Roll, Key("damage", "H", 'the roll that gains them: "hit" or "damage"')]
    damage: Annotated[_Dice, Key(2, "S", "extra dice", modifier="charge")]


class HidingRules(Heading):
    section = "Hiding, spotting and blinds"
    ap: Annotated[_Ap, Key(2, "S", "AP to hide")]
    silent: Annotated[
        Literal["bows", "nothing"],
        Key("bows", "H", 'what a hidden unit can shoot and still stay hidden: "bows" or "nothing"'),
    ]
    reveal_within: Annotated[_Inches, Key(1, "H", "an enemy this near reveals a hidden unit")]


class SpottingRules(Heading):
    section = "Hiding, spotting and blinds"
    ap: Annotated[_Rate, Key(2, "C", "AP for each try")]
    per_retry: Annotated[
        _Dice, Key(1, "C", "Mind dice for each try beyond the first", modifier="earlier tries")
    ]
    close: Annotated[_Inches, Key(6, "C", "hiding is harder this near the spotter")]
    close_penalty: Annotated[
        _Dice, Key(1, "C", "Agility dice that the hider then loses", modifier='within #"')
    ]


class BlindRules(Heading):
    section = "Hiding, spotting and blinds"
    ap: Annotated[_Count, Key(6, "H", "the most AP that a blind spends on moving")]
    decoy_agility: Annotated[_Dice, Key(3, "H", "a decoy's dice against spotting")]
    initiative: Annotated[
        _Positive, Key(5, "H", "the Ini of every blind when units act in order of Ini", section="A round")
    ]
    set_down_within: Annotated[_Inches, Key(3, "H", "revealed figures are set down this near the marker")]
    clear_of_enemies: Annotated[_Inches, Key(1, "H", "and further than this from enemies")]


class BodyguardRules(Heading):
    section = "Bodyguard"
    within: Annotated[_Inches, Key(2, "H", "how near its ward a bodyguard must be")]
    goals: Annotated[_Count, Key(1, "C", "goals on Mind to intercept close combat")]
    shots_per_round: Annotated[_Count, Key(1, "H", "shots that a bodyguard may take for others in a round")]


class SpecialRules(Heading):
    section = "Special actions"
    precision_ap: Annotated[_Ap, Key(5, "H", "AP for a Precision Attack, shot included")]
    precision_dice: Annotated[_Dice, Key(0, "H", "extra dice for a Precision Attack")]
    precision_to: Annotated[_Roll, Key("hit", "H", 'where Precision Attack adds dice: "hit" or "damage"')]
    measured_ap: Annotated[_Ap, Key(5, "H", "AP for a Measured Strike, attack included")]
    measured_dice: Annotated[_Dice, Key(0, "H", "extra dice for a Measured Strike")]
    measured_to: Annotated[_Roll, Key("hit", "H", 'where Measured Strike adds dice: "hit" or "damage"')]
    mind_per_die: Annotated[
        _Count, Key(2, "H", "Precision and Measured add a die for every so many Mind (0 for none)")
    ]
    concentrated_ap: Annotated[_Ap, Key(6, "H", "AP for Concentrated Fire, shot included")]
    concentrated_dice: Annotated[_Dice, Key(2, "H", "extra dice for Concentrated Fire")]
    concentrated_to: Annotated[_Roll, Key("hit", "H", 'where Concentrated Fire adds dice: "hit" or "damage"')]
    concentrated_figures: Annotated[_Positive, Key(2, "H", "the fewest figures that must take part")]
    hold_ap: Annotated[_Ap, Key(2, "S", "AP for a Hold Action, besides those kept back for the shot")]
    hold_nearest: Annotated[_Inches, Key(3, "H", "a held shot is taken at least this far away")]
    hold_clear: Annotated[
        _Inches, Key(1, "H", "and while the mover is still this far from all of the holder's friends")
    ]
    hold_stops: Annotated[
        Literal["wounded", "nobody"],
        Key(
            "wounded",
            "H",
            '"wounded": a held shot can keep down a mover that dives. Or "nobody"',
        ),
    ]
    order_ap: Annotated[
        _Ap, Key(2, "H", "AP for a unit with orders to give them to one friend", section="Abilities")
    ]
    mind_per_order: Annotated[
        _Positive,
        Key(
            2,
            "H",
            "it may order one friend in an activation for every so many dice of Mind",
            section="Abilities",
        ),
    ]
    soliloquy_ap: Annotated[_Ap, Key(3, "H", "AP for a Soliloquy Attack")]
    soliloquy_range: Annotated[_Inches, Key(8, "H", "how far it carries")]
    soliloquy_most_ap: Annotated[_Count, Key(4, "H", "the most AP that it takes from the target")]


class CourageRules(Heading):
    section = "Courage"
    goals: Annotated[_Count, Key(2, "S", "goals on Resolve to pass")]
    irregular_penalty: Annotated[_Dice, Key(2, "C", "dice that irregulars lose", modifier="irregular")]
    irregular_least: Annotated[_Dice, Key(1, "C", "dice that they keep all the same")]
    per_figure: Annotated[
        _Dice,
        Key(
            1,
            "C",
            "dice that irregulars regain for each figure beyond the first",
            modifier="safety in numbers",
        ),
    ]
    numbers_cap: Annotated[_Dice, Key(5, "C", "the most dice that numbers give")]
    leader_within: Annotated[_Inches, Key(0, "H", "the side's leader steadies units this near")]
    reach_per_mind: Annotated[_Inches, Key(2, "H", "further inches for each die of the leader's Mind")]
    leader_dice: Annotated[_Dice, Key(1, "H", "dice for being near the leader", modifier="leader near")]
    per_quarter: Annotated[
        _Dice,
        Key(2, "H", "dice that a group loses for each full quarter of it that has fallen", modifier="losses"),
    ]
    hurt_share: Annotated[
        _Share,
        Key(0.5, "H", "a character checks on any wound that leaves this share of its Vitality or less"),
    ]
    weak_share: Annotated[
        _Share, Key(1, "H", "a group checks on any loss that leaves this share of it or less")
    ]
    heavy_losses: Annotated[
        _Positive, Key(3, "H", "a group checks on losing this many figures to one attack")
    ]
    leader_down_within: Annotated[_Inches, Key(12, "H", "a group checks when its leader goes down this near")]
    rally_share: Annotated[_Share, Key(0.5, "H", "the share of its AP that a unit has when it rallies")]


class FollowerRules(Heading):
    """Followers are unarmed henchmen, such as bearers."""

    section = "Courage"
    nerve: Annotated[
        Literal["timid", "bold"],
        Key(
            "timid",
            "H",
            '"timid": they never charge or strike back, and check at any loss or armed contact. Or "bold"',
        ),
    ]
    more_goals: Annotated[_Count, Key(2, "H", "further goals that they need to pass a courage check")]
    unladen_ap: Annotated[_Count, Key(2, "H", "AP that they gain by dropping their load", section="Goals")]


class MarchRules(Heading):
    """A column that is caught on a trail or a river."""

    section = "Encounters"
    scouts: Annotated[
        Whole,
        Field(ge=0, le=5),
        Key(2, "H", "units that may scout ahead. With 0 a column has no say in its order"),
    ]
    ahead: Annotated[Number, Field(ge=0, le=12), Key(5, "H", "how far ahead scouts go")]
    scout_dice: Annotated[_Dice, Key(2, "H", "dice against surprise for each scout", modifier="scouts")]
    guide_dice: Annotated[_Dice, Key(2, "H", "further dice if a scout is a guide", modifier="guide")]
    search_within: Annotated[
        _Inches, Key(12, "H", "before round 1, each scout tries to spot every hidden enemy this near")
    ]
    stand_to: Annotated[
        Literal["forewarned", "ready", "never"],
        Key(
            "forewarned",
            "H",
            'a column starts with shots held if "forewarned", or at least "ready". Or "never"',
        ),
    ]
    to_safety: Annotated[
        Number,
        Field(ge=0, le=24),
        Key(20, "H", "from a column's head to its goal edge (0 to start at its own edge)"),
    ]
    through: Annotated[
        Number, Field(gt=0, le=1), Key(0.5, "H", "the share of a column's loads that must get past")
    ]
    clear_of_trail: Annotated[
        Number,
        Field(ge=2, le=10),
        Key(5, "H", "an ambush lies at least this far from the middle of the trail"),
    ]
    first_wave: Annotated[
        _Share, Key(0.65, "H", "the share of the ambushers who lie in wait, in whole units")
    ]
    second_wave: Annotated[
        Whole, Field(ge=2, le=10), Key(3, "H", "the round in which the other ambushers come on")
    ]


class EncounterRules(Heading):
    section = "Encounters"
    leadership: Annotated[
        Literal["both", "resolve"],
        Key("both", "H", 'what an explorer\'s leadership rating sets: "resolve", or "both" that and Mind'),
    ]
    two_groups_from: Annotated[
        _Count, Key(8, "H", "this many soldiers of one kind form at least two groups (0 for no such rule)")
    ]
    left_behind: Annotated[
        _Share,
        Key(0.25, "H", "the least share of its baggage that an expedition loses by giving up the field"),
    ]
    too_many: Annotated[
        _Count,
        Key(
            3,
            "H",
            "a side with this many fighters to one neither gives way nor loses on time (0 for no such rule)",
        ),
    ]


class SurpriseRules(Heading):
    section = "Surprise and Luck"
    margin: Annotated[
        _Positive,
        Key(3, "H", "goals by which the opening roll must be lost to be caught, or won to be forewarned"),
    ]
    caught_share: Annotated[
        _Share, Key(0.5, "H", "the share of its AP that a caught unit loses in the first round")
    ]


class GoalRules(Heading):
    section = "Goals"
    seize_ap: Annotated[_Ap, Key(2, "H", "AP to pick up a load of stores")]
    free_within: Annotated[_Inches, Key(1, "H", "a friend this near frees a captive")]


class CanoeRules(Heading):
    section = _GROUND
    land_ap: Annotated[_Ap, Key(2, "H", "AP to land")]
    land_within: Annotated[
        Number, Field(ge=0.5, le=12), Key(2, "H", "how far a figure steps to reach dry ground")
    ]
    drowning: Annotated[_Face, Key(1, "H", "taken off the roll for the life of one who fell afloat")]


class TraitRules(Heading):
    section = "Other traits"
    jungle_craft_ap: Annotated[_Rate, Key(1, "H", "AP per inch in soft cover")]
    hunter_dice: Annotated[_Dice, Key(1, "H", "dice to hit an animal")]
    vengeful_dice: Annotated[_Dice, Key(2, "H", "dice to hit once it has been wounded")]
    steadying_dice: Annotated[_Dice, Key(1, "H", "courage dice for unarmed friends")]
    steadying_within: Annotated[_Inches, Key(6, "H", "how near those friends must be")]
    animal_share: Annotated[
        _Share,
        Key(0.5, "H", "an animal checks courage on any wound that leaves this share of its Vitality or less"),
    ]


class EndingRules(Heading):
    section = "The end"
    rounds: Annotated[_Positive, Key(8, "H", "the round limit, unless the scenario gives one")]
    counts: Annotated[
        Literal["fighters", "points"],
        Key(
            "fighters",
            "H",
            'losses are counted in "fighters", with those who have failed to rally, or in "points"',
        ),
    ]
    break_share: Annotated[
        Number,
        Field(gt=0, le=1),
        Key(0.33, "H", "a side gives way at the end of a round with this share lost"),
    ]
    per_resolve: Annotated[_Share, Key(0.05, "H", "and this much more for each die of its leader's Resolve")]
    from_round: Annotated[_Positive, Key(2, "H", "the first round at whose end a side can give way")]
    most_resolve: Annotated[_Dice, Key(6, "H", "dice of Resolve that count")]
    unled_resolve: Annotated[
        _Dice, Key(4, "H", "and the most that count if the side never had a leader (0 for no such limit)")
    ]
    band_share: Annotated[
        _Share,
        Key(0.5, "H", "if over this share of its fighters are characters, those wounded count as lost"),
    ]
    wounded_share: Annotated[
        _Share, Key(0.5, "H", "a character left with this share of its Vitality or less is wounded")
    ]
    dead_on: Annotated[_Face, Key(2, "H", "a figure that is down is dead on this roll of a d6 or less")]
    doctor: Annotated[_Face, Key(1, "H", "a doctor who is still up adds this to that roll")]
    captured_on: Annotated[
        _Face, Key(3, "H", "the wounded of a side that lost the field are captured on this or less")
    ]
    prisoners_each: Annotated[
        _Count, Key(2, "H", "prisoners that each fit and steady fighter can hold (0 for any number)")
    ]
    cut_off_on: Annotated[_Face, Key(1, "H", "a pursued henchman is cut off, and has fled, on this or less")]
    scatter_on: Annotated[_Face, Key(3, "H", "the same for one who is unarmed")]
    caught_on: Annotated[
        _Face,
        Key(2, "H", "a pursued character who is wounded or in close combat is captured on this or less"),
    ]


class PointsRules(Heading):
    section = "Points and forces"
    pay: Annotated[
        Literal["fitted", "colonial"],
        Key(
            "fitted",
            "H",
            'what forces pay: "fitted" to real battles, or the "colonial" sum of dice and AP',
        ),
    ]
    agility: Annotated[_Count, Key(4, "C", "for each die of Agility")]
    strength: Annotated[_Count, Key(3, "H", "for each die of Strength")]
    mind: Annotated[_Count, Key(3, "H", "for each die of Mind")]
    resolve: Annotated[_Count, Key(3, "H", "for each die of Resolve")]
    ap: Annotated[_Count, Key(2, "H", "for each AP above the free ones")]
    free_ap: Annotated[_Count, Key(6, "H", "AP that cost nothing")]
    irregular_discount: Annotated[_Count, Key(4, "H", "taken off for being irregular")]
    irregular_resolve: Annotated[_Dice, Key(3, "H", "irregulars pay for at least this much Resolve")]
    group_divisor: Annotated[_Positive, Key(5, "H", "a group costs figures × price ÷ this, rounded up")]


class ForceRules(Heading):
    section = "Points and forces"
    most_characters: Annotated[_Count, Key(4, "S", "characters in a force")]
    most_elite: Annotated[_Count, Key(2, "S", "elite groups")]
    least_troops: Annotated[_Count, Key(1, "S", "troop groups, at least")]
    most_troops: Annotated[_Count, Key(4, "S", "troop groups, at most")]
    most_heavy: Annotated[_Count, Key(1, "S", "heavy support units")]
    least_henchmen: Annotated[_Count, Key(5, "H", "armed figures in all its groups together, at least")]
    henchmen_a_character: Annotated[_Count, Key(4, "H", "and at least this many for each of its characters")]
    retinue_share: Annotated[
        _Share, Key(0.2, "H", "of its points that its characters may cost, apart from the dearest")
    ]


def _known_kinds(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    return {choose("terrain kind", kind, TERRAIN_KINDS): going for kind, going in table.items()}


def _own_goings(table: dict[str, Going]) -> dict[str, Going]:
    for kind, going in table.items():
        if going in ("hill", "building") and kind != going:
            raise BadInput(f'{kind} cannot count as "{going}": only a {going} can. Draw one in the scenario.')
    return table


class Rules(FileModel):
    name: Label
    dice: DiceRules
    bases: BaseRules
    vitality: VitalityRules
    groups: GroupRules
    round: RoundRules
    deployment: DeploymentRules
    movement: MovementRules
    terrain: Annotated[
        dict[str, Annotated[Going, one_of("going", get_args(Going))]],
        BeforeValidator(_known_kinds),
        AfterValidator(_own_goings),
    ]
    sight: SightRules
    hills: HillRules
    buildings: BuildingRules
    attack: AttackRules
    shooting: ShootingRules
    close_combat: CloseCombatRules
    charge: ChargeRules
    hiding: HidingRules
    spotting: SpottingRules
    blinds: BlindRules
    bodyguard: BodyguardRules
    special: SpecialRules
    courage: CourageRules
    followers: FollowerRules
    march: MarchRules
    encounters: EncounterRules
    surprise: SurpriseRules
    goals: GoalRules
    canoes: CanoeRules
    traits: TraitRules
    ending: EndingRules
    points: PointsRules
    forces: ForceRules
    formula: dict[str, Annotated[Number, Field(gt=0, le=1000)]]  # the fitted price's numbers, by term
    fitted_to: str = Field("", max_length=200, exclude_if=lambda text: not text)  # see `fitted.stamp`


class Rule(NamedTuple):
    """One key, with all that is declared about it."""

    heading: str
    key: str
    kind: Any
    section: str
    declared: Key

    @property
    def options(self) -> tuple[str, ...]:
        """Empty unless it is a switch."""
        return get_args(self.kind)

    def value_in(self, rules: Rules) -> Any:
        values = getattr(rules, self.heading)
        return values[self.key] if isinstance(values, dict) else getattr(values, self.key)


@cache
def every_rule() -> list[Rule]:
    found: list[Rule] = []
    for heading, part in Rules.model_fields.items():
        model: Any = part.annotation
        if heading == "terrain":
            found += (Rule(heading, kind, Going, MovementRules.section, key) for kind, key in TERRAIN.items())
        elif heading not in ("name", "formula", "fitted_to"):
            for name, field in model.model_fields.items():
                key = field.metadata[-1]
                found.append(Rule(heading, name, field.annotation, key.section or model.section, key))
    return found
