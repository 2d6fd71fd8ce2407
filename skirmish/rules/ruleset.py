"""The numbers and switches in force. Their values, meanings and marks are in profiles/rules.toml."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from skirmish.files.errors import choose
from skirmish.files.models import FileModel, Label, Number, Whole, one_of

Going = Literal["open", "soft", "hard", "path", "ford", "water", "solid"]
TERRAIN_KINDS = (
    *("open", "trail", "bridge", "scrub", "tall-grass", "jungle", "swamp", "crops"),
    *("rocks", "thicket", "boma", "ruins", "ford", "river", "lake", "hut", "cliff"),
)

_Dice = Annotated[Whole, Field(ge=0, le=20)]
_Count = Annotated[Whole, Field(ge=0, le=100)]
_Positive = Annotated[Whole, Field(ge=1, le=100)]
_Face = Annotated[Whole, Field(ge=0, le=6)]
_Inches = Annotated[Number, Field(ge=0, le=240)]
_Ap = Annotated[Number, Field(ge=0, le=100)]
_Rate = Annotated[Number, Field(ge=0.1, le=100)]
_Roll = Annotated[Literal["hit", "damage"], one_of("roll", ("hit", "damage"))]
_Share = Annotated[Number, Field(ge=0, le=1)]


class DiceRules(FileModel):
    one_goal_from: Annotated[Whole, Field(ge=2, le=6)]
    two_goals_from: Annotated[Whole, Field(ge=2, le=7)]
    smallest_pool: Annotated[Whole, Field(ge=1, le=20)]


class BaseRules(FileModel):
    width: Annotated[Number, Field(ge=0.25, le=6)]
    contact: Annotated[Number, Field(ge=0.001, le=0.5)]


class VitalityRules(FileModel):
    strength: _Face
    resolve: _Face
    base: _Count


class GroupRules(FileModel):
    attack: Annotated[Literal["pooled", "by-figure"], one_of("way to attack", ("pooled", "by-figure"))]
    largest: Annotated[Whole, Field(ge=1, le=30)]
    chain_gap: Annotated[Number, Field(ge=0.5, le=240)]
    spread: Annotated[Number, Field(ge=2, le=240)]


class RoundRules(FileModel):
    initiative: Annotated[Literal["alternate", "order"], one_of("initiative", ("alternate", "order"))]


class DeploymentRules(FileModel):
    depth: Annotated[Number, Field(ge=1, le=240)]
    clear_of_enemies: _Inches


class MovementRules(FileModel):
    open: _Rate
    soft: _Rate
    hard: _Rate
    ford: _Rate
    canoe: _Rate
    stand_up: _Ap


class SightRules(FileModel):
    limit: _Inches
    hard_weight: _Rate
    ignore_near: _Inches


class AttackRules(FileModel):
    per_activation: Annotated[Whole, Field(ge=1, le=10)]
    per_figure: _Dice
    from_hiding: _Dice
    prone_penalty: _Dice
    margin_per_die: _Positive
    unarmed_damage: _Dice
    stay_up_goals: _Count


class ShootingRules(FileModel):
    ap: _Ap
    soft_cover: _Dice
    hard_cover: _Dice
    prone: _Dice
    close_range: _Share
    close_range_penalty: _Dice
    group_cover_share: _Share


class CloseCombatRules(FileModel):
    ap: _Ap
    reach: _Inches
    fall_within: _Inches
    prone_target: _Dice
    per_friend: _Dice
    most_friends: _Count
    ganging_up: _Dice
    strike_back: Annotated[Literal["survivors", "nobody"], one_of("choice", ("survivors", "nobody"))]
    fall_back: Annotated[Number, Field(ge=0, le=12)]
    break_away_ap: _Ap
    free_break_odds: _Rate


class ChargeRules(FileModel):
    shortest: _Inches
    pace: _Rate
    least_ap: _Ap
    pays_for: Annotated[Literal["dearest", "first"], one_of("figure", ("dearest", "first"))]
    goes_to: _Roll
    damage: _Dice


class HidingRules(FileModel):
    ap: _Ap
    silent: Annotated[Literal["bows", "nothing"], one_of("choice", ("bows", "nothing"))]
    reveal_within: _Inches


class SpottingRules(FileModel):
    ap: _Rate
    per_retry: _Dice
    close: _Inches
    close_penalty: _Dice


class BlindRules(FileModel):
    ap: _Count
    decoy_agility: _Dice
    initiative: _Positive
    set_down_within: _Inches
    clear_of_enemies: _Inches


class BodyguardRules(FileModel):
    within: _Inches
    goals: _Count
    shots_per_round: _Count


class SpecialRules(FileModel):
    precision_ap: _Ap
    precision_dice: _Dice
    precision_to: _Roll
    measured_ap: _Ap
    measured_dice: _Dice
    measured_to: _Roll
    mind_per_die: _Count
    concentrated_ap: _Ap
    concentrated_dice: _Dice
    concentrated_to: _Roll
    concentrated_figures: _Positive
    hold_ap: _Ap
    hold_nearest: _Inches
    hold_clear: _Inches
    hold_stops: Annotated[Literal["wounded", "nobody"], one_of("choice", ("wounded", "nobody"))]
    order_ap: _Ap
    mind_per_order: _Positive
    soliloquy_ap: _Ap
    soliloquy_range: _Inches
    soliloquy_most_ap: _Count


class CourageRules(FileModel):
    goals: _Count
    irregular_penalty: _Dice
    irregular_least: _Dice
    per_figure: _Dice
    numbers_cap: _Dice
    leader_within: _Inches
    reach_per_mind: _Inches
    leader_dice: _Dice
    per_quarter: _Dice
    hurt_share: _Share
    weak_share: _Share
    heavy_losses: _Positive
    leader_down_within: _Inches
    rally_share: _Share


class FollowerRules(FileModel):
    nerve: Annotated[Literal["timid", "bold"], one_of("nerve", ("timid", "bold"))]
    more_goals: _Count


class MarchRules(FileModel):
    scouts: Annotated[Whole, Field(ge=0, le=5)]
    ahead: Annotated[Number, Field(ge=0, le=12)]
    scout_dice: _Dice
    guide_dice: _Dice
    search_within: _Inches
    stand_to: Annotated[
        Literal["forewarned", "ready", "never"], one_of("choice", ("forewarned", "ready", "never"))
    ]
    to_safety: Annotated[Number, Field(ge=0, le=24)]
    through: Annotated[Number, Field(gt=0, le=1)]
    clear_of_trail: Annotated[Number, Field(ge=2, le=10)]
    first_wave: _Share
    second_wave: Annotated[Whole, Field(ge=2, le=10)]


class EncounterRules(FileModel):
    leadership: Annotated[Literal["both", "resolve"], one_of("choice", ("both", "resolve"))]
    two_groups_from: _Count
    left_behind: _Share
    too_many: _Count


class SurpriseRules(FileModel):
    margin: _Positive
    caught_share: _Share


class GoalRules(FileModel):
    seize_ap: _Ap
    free_within: _Inches


class CanoeRules(FileModel):
    land_ap: _Ap
    land_within: Annotated[Number, Field(ge=0.5, le=12)]
    drowning: _Face


class TraitRules(FileModel):
    jungle_craft_ap: _Rate
    hunter_dice: _Dice
    vengeful_dice: _Dice
    steadying_dice: _Dice
    steadying_within: _Inches
    animal_share: _Share


class EndingRules(FileModel):
    rounds: _Positive
    counts: Annotated[Literal["fighters", "points"], one_of("way to count", ("fighters", "points"))]
    break_share: Annotated[Number, Field(gt=0, le=1)]
    per_resolve: _Share
    from_round: _Positive
    most_resolve: _Dice
    band_share: _Share
    wounded_share: _Share
    dead_on: _Face
    doctor: _Face
    captured_on: _Face
    prisoners_each: _Count
    cut_off_on: _Face
    scatter_on: _Face
    caught_on: _Face


class PointsRules(FileModel):
    pay: Annotated[Literal["fitted", "colonial"], one_of("price", ("fitted", "colonial"))]
    agility: _Count
    strength: _Count
    mind: _Count
    resolve: _Count
    ap: _Count
    free_ap: _Count
    irregular_discount: _Count
    irregular_resolve: _Dice
    group_divisor: _Positive


class ForceRules(FileModel):
    most_characters: _Count
    most_elite: _Count
    least_troops: _Count
    most_troops: _Count
    most_heavy: _Count
    least_henchmen: _Count


def _known_kinds(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    return {choose("terrain kind", kind, TERRAIN_KINDS): going for kind, going in table.items()}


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
        dict[str, Annotated[Going, one_of("going", get_args(Going))]], BeforeValidator(_known_kinds)
    ]
    sight: SightRules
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
