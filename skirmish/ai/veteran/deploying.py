"""Where the veteran deploys its units."""

import numpy as np

from skirmish.ai.veteran import natures
from skirmish.ai.veteran.commander import follows_a_ward
from skirmish.ai.veteran.duties import ward_of
from skirmish.ai.veteran.posts import OUTDOORS, has_room_for, posts_on
from skirmish.ai.weapons import shoots_far
from skirmish.battle.actions.deploy import Deploy, Ready
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.position import bases_of
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.goals import goal_of
from skirmish.battle.rules.column import in_order
from skirmish.battle.rules.deployment import area_spots, inside, may_be_placed, places_anywhere, to_deploy
from skirmish.battle.rules.scouting import free_positions
from skirmish.dice.streams import Stream
from skirmish.table.kernels import Floats
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.table.placing import distances, nearest_of
from skirmish.table.table import Cover, as_array

_INDOORS = 100.0  # the penalty for a spot in a building that is not a post, since getting out is slow
_AN_INCH = 0.6  # that a spot loses for each inch from a post outside the area
_STANDING_OFF = 14.0  # inches from the fighting, within which the enemy may get to such a post first
_CENTRAL = 0.6  # how much being near all the flags counts, against being near one
_MOST_MARKS, _MOST_TRIED = 8, 30
_FOR_COVER, _FOR_A_LEVEL, _FOR_A_BUILDING = 4.0, 3.0, 10.0


def next_deployment(view: View, stream: Stream) -> Action:
    waiting = [unit for unit in to_deploy(view, view.side) if unit.status == "waiting"]
    # Fighting groups choose first, then the leader joins them, and its bodyguard joins the leader.
    # Blinds go in any order, or the decoys would always be those in the worst places.
    order = {
        unit.id: (unit.roster.leader, stream.uniform()) if unit.blind else _deployment_order(unit)
        for unit in waiting
    }
    for unit in sorted(waiting, key=lambda unit: order[unit.id]):
        if deployment := deployment_of(view, unit, stream):
            return deployment
    return Ready()


def _deployment_order(unit: Unit) -> tuple[int, float]:
    waits = (0 if unit.is_armed else 2) + (1 if unit.is_character else 0) + (3 if follows_a_ward(unit) else 0)
    return 1 + waits, -1 if unit.roster.leader else 0


def deployment_of(view: View, unit: Unit, stream: Stream) -> Deploy | None:
    """Where to deploy a unit, if anywhere. An armed group takes a scouted position that has cover."""
    if not may_be_placed(unit):
        return None
    for at in free_positions(view, unit) if unit.is_armed and not unit.is_character else ():
        if view.table.cover_at(at) and allowed(view, ahead := Deploy(unit.id, (at,))):
            return ahead
    places = places_anywhere(view, unit, _best_spot(view, unit, stream))
    if places and unit.blind and not view.table.cover_at(places[0]):
        places = _in_cover_near(view, unit, places[0]) or places
    return Deploy(unit.id, places) if places else None


def _in_cover_near(view: View, unit: Unit, at: Point) -> tuple[Point, ...] | None:
    """For a blind that was crowded out of a small piece of cover, and would be seen at once."""
    spots = area_spots(view.terms.sides[view.side].areas, 1.1)
    spots = spots[view.table.covers_at(spots) > Cover.NONE]
    nearest = spots[np.argsort(nearest_of(spots, as_array([at])), kind="stable")[:_MOST_TRIED]].tolist()
    return next((((x, y),) for x, y in nearest if allowed(view, Deploy(unit.id, ((x, y),)))), None)


def _best_spot(view: View, unit: Unit, stream: Stream) -> Point:
    side, layout = view.terms.sides[view.side], view.terms.layout
    spots = area_spots(side.areas, max(1.5, layout.width * layout.depth / 3000))
    if view.terms.column and view.terms.column.side != view.side:
        spots = _at_one_end(view, spots, stream)
    spots, ground = _with_posts(view, unit, spots)
    covers = view.table.covers_at(spots)
    interest, friends = _points_of_interest(view), view.friends(unit)
    away = nearest_of(spots, interest)
    if goal_of(view, view.side).scores_flags and view.terms.objectives and not unit.hidden:
        away += _CENTRAL * (distances(spots, interest).mean(axis=1) - away)
    score = np.random.default_rng(int(stream.uniform(0, 2**32))).uniform(0, 3, len(spots))
    if unit.hidden:
        # Near enough to ambush, in cover that it can charge out of.
        reach = max((weapon.range or 0.0 for weapon in unit.profile.ranged_weapons), default=10.0)
        score += (
            ground
            + 20 * (covers > Cover.NONE)
            - 6 * (covers == Cover.HARD)
            - np.abs(away - max(4, reach / 2.5))
        )
    else:
        shelter = covers > Cover.NONE if unit.profile.ranged_weapons else 0
        stays = not (
            goal_of(view, view.side).scores_flags or goal_of(view, 1 - view.side).counts_enemy_figures
        )
        score += (_FOR_COVER if stays else 1.0) * shelter + ground - away * _forward_weight(view, unit)
    if follows_a_ward(unit) and (ward := ward_of(friends)):
        score -= 3 * nearest_of(spots, ward.bases)
    elif unit.blind and unit.roster.leader and (men := [f for f in friends if f.size > 1]):
        score -= 2 * np.maximum(nearest_of(spots, bases_of(men)), 3)
    elif friends:
        apart = nearest_of(spots, bases_of(friends))
        score += (
            np.minimum(apart, 6)
            if unit.blind
            else -0.6 * np.abs(apart - 2)
            if unit.is_character
            else 2 * np.minimum(apart - 4.5, 0) - 0.6 * apart
        )
    x, y = spots[score.argmax()].tolist()
    return (x, y)


def _with_posts(view: View, unit: Unit, spots: Floats) -> tuple[Floats, Floats]:
    """The spots, and for a shooter the posts in its area too. And the score that each has for its ground."""
    posts, ground = posts_on(view.table), np.where(view.table.indoors(spots), -_INDOORS, 0.0)
    if not unit.is_armed or follows_a_ward(unit):
        ground[:] = 0.0
    if unit.hidden or not (shoots_far(unit) and len(posts.places)):
        return spots, ground
    roomy = [each for each in range(len(view.table.buildings)) if has_room_for(view, unit, each)]
    interest, usable = _points_of_interest(view), np.isin(posts.buildings, [OUTDOORS, *roomy])
    if view.terms.stalemate != view.side:  # otherwise the enemy must come into range
        usable &= nearest_of(posts.places, interest) <= unit.profile.longest_range
    looks_out = usable.copy()
    looks_out[usable] = view.table.seen_by_any(posts.places[usable], interest[:_MOST_MARKS])
    worths = _FOR_A_LEVEL * posts.levels * looks_out + _FOR_A_BUILDING * (posts.buildings != OUTDOORS)
    within_the_area = usable & inside(view.terms.sides[view.side].areas, posts.places)
    beyond = usable & ~within_the_area & (nearest_of(posts.places, interest) > _STANDING_OFF)
    if beyond.any():  # start near a post that it will make for
        ground += (2 * worths[beyond] - _AN_INCH * distances(spots, posts.places[beyond])).max(1, initial=0.0)
    return (
        np.concatenate((spots, posts.places[within_the_area])),
        np.concatenate((ground, worths[within_the_area])),
    )


def _at_one_end(view: View, spots: Floats, stream: Stream) -> Floats:
    """Ambushers all fall on one end of a column: its head if that is unguarded, or else either."""
    groups = [unit for unit in in_order(view) if not (unit.is_character or unit.ahead)]
    if not groups or natures.nature_of(view, view.side):
        return spots
    east = middle(groups[len(groups) // 2].places)[0]
    if placed := view.on_table(view.side):
        ahead = placed[0].places[0][0] > east
    else:  # bearers in the rear may be a bait, and canoes outrun whoever is behind them
        ahead = groups[0].afloat or not groups[0].is_armed or stream.uniform() < 0.5
    chosen: Floats = spots[(spots[:, 0] > east) == ahead]
    return chosen if len(chosen) else spots


def _forward_weight(view: View, unit: Unit) -> float:
    """The score for each inch nearer the fighting. Negative for a unit that should keep back."""
    if not unit.is_armed or (unit.roster.wanted and not (shoots_far(unit) or unit.has("animal"))):
        return -0.2
    # If the enemy's goal is to fell figures, characters go in front, since they survive a wound.
    hunted = goal_of(view, 1 - view.side).counts_enemy_figures
    return -0.6 if hunted and not unit.is_character else 0.6


def _points_of_interest(view: View) -> Floats:
    """Where the fighting is likely to be."""
    terms, enemies = view.terms, view.on_table(1 - view.side)
    own, theirs = goal_of(view, view.side), goal_of(view, 1 - view.side)
    if own.marches and own.goal.edge:
        return as_array([terms.layout.beside(own.goal.edge, terms.layout.centre)])
    nature = natures.nature_of(view, view.side)
    if nature in ("lurks", "keeps-the-crossing") and (crossing := natures.crossing(view, view.side)):
        return as_array([crossing])
    if nature == "grazes":
        return as_array([natures.lair(view, view.side)])
    if nature == "stalks" and (weak := [e.bases for e in enemies if e.ahead or not e.is_armed]):
        return np.concatenate(weak)
    # An ambush aims at a column's soldiers and scouts, so that its bearers cannot be used as bait.
    guards = [e.bases for e in enemies if e.ahead or (e.in_column and e.is_armed and not e.is_character)]
    if guards:
        return np.concatenate(guards)
    if theirs.marches and (edge := theirs.goal.edge) and enemies:  # lie in wait along the way ahead of them
        ways = np.array([(e.places[0], terms.layout.beside(edge, e.places[0])) for e in enemies])
        return np.concatenate([ways[:, 0] + share * (ways[:, 1] - ways[:, 0]) for share in (0.25, 0.5)])
    if terms.objectives and (own.scores_flags or own.takes_stores or theirs.takes_stores):
        return as_array([objective.at for objective in terms.objectives])
    return bases_of(enemies) if enemies else as_array([terms.layout.centre])
