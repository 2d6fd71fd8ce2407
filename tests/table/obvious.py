"""Level, sight, cover and cost, slowly, from the words of the rules and the pieces as they were drawn.

A line is cut wherever anything could change, and each stretch is judged at its middle.
"""

import math
from collections import Counter
from itertools import pairwise

import shapely
from shapely import LineString, Point, Polygon

HAIR = 1e-7  # an outline is outside its piece
SOFT, HARD = ("scrub", "jungle"), ("rocks", "building")


class Obvious:
    def __init__(self, pieces, rules):
        def ground(*kinds, level=1):
            shapes = [Polygon(p.outline) for p in pieces if p.kind in kinds and p.level >= level]
            shape = shapely.union_all(shapes).buffer(-HAIR, join_style="mitre")
            shapely.prepare(shape)
            return shape

        self.rules, self.used = rules, Counter()
        self.outlines = shapely.MultiLineString([[*p.outline, p.outline[0]] for p in pieces])
        self.heights = [ground("hill", level=level) for level in (1, 2, 3)]
        self.cover, self.hard, self.floor = ground(*SOFT, *HARD), ground(*HARD), ground("building")
        self.cliff, self.solid = ground("cliff"), ground("hut", "cliff")
        self.doors = [door for piece in pieces for door in piece.doors]

    def level(self, at):
        return sum(_in(height, at) for height in self.heights)

    def cover_at(self, at):
        return 2 if _in(self.hard, at) else 1 if _in(self.cover, at) else 0

    def stretches(self, a, b):
        """The middle and length of each stretch."""
        line, rules = LineString([a, b]), self.rules
        crossings = shapely.get_coordinates(line & self.outlines).tolist()
        reaches = rules.hills.crest, rules.hills.lee, rules.buildings.loophole, rules.sight.ignore_near
        cuts = {0, *(math.dist(a, at) for at in crossings), *reaches}
        cuts |= {line.length - reach for reach in (0, *reaches)}
        cuts = sorted(cut for cut in cuts if 0 <= cut <= line.length)
        return [
            (line.interpolate((near + far) / 2).coords[0], far - near)
            for near, far in pairwise(cuts)
            if far - near > 10 * HAIR
        ]

    def look(self, a, b):
        """Whether `a` sees `b`, and the cover that `b` has. Counts the clauses that decided."""
        rules, clauses, blocks = self.rules, set(), set()
        lower, higher = sorted((a, b), key=self.level)
        low, high = self.level(lower), self.level(higher)
        stretches, inside = self.stretches(a, b), [at for at in (a, b) if _in(self.floor, at)]
        same_room = all(_in(self.floor, at) for at, _ in stretches)
        thickness, best = 0.0, self.cover_at(b)
        for at, inches in stretches:
            level, cover = self.level(at), self.cover_at(at)
            by_loophole = any(math.dist(at, figure) < rules.buildings.loophole for figure in inside)
            own_roof = any(self.floor.contains(LineString([at, figure])) for figure in inside)
            if level < high and own_roof and not (by_loophole or same_room):
                blocks.add("own roof")
            in_lee = low < high and math.dist(at, lower) < rules.hills.lee
            if _in(self.cliff, at):
                blocks.add("cliff" if level >= high else "cliff below")
            if level > high:
                blocks.add("higher ground")
            if low < high == level and math.dist(at, higher) > rules.hills.crest:
                blocks.add("dead ground")
            if level < high and not in_lee:
                things = {"cover": cover, "hut": _in(self.solid, at), "building": _in(self.floor, at)}
                clauses |= {
                    f"over {name}" for name, there in (things | {"hill": level > low}).items() if there
                }
                continue
            where = " in the lee" if level < high else ""
            if low < level < high and math.dist(at, higher) > rules.hills.crest:
                blocks.add("hill in the lee")
            if _in(self.solid, at) and not _in(self.cliff, at):
                blocks.add(f"hut{where}")
            if _in(self.floor, at):
                if by_loophole:
                    clauses.add("loophole")
                elif same_room:
                    clauses.add("same room")
                else:
                    blocks.add(f"building{where}")
            else:  # a floor is hard cover, but hides nothing
                thickness += inches * (0, 1, rules.sight.hard_weight)[cover]
            if cover > best and math.dist(at, a) > rules.sight.ignore_near:
                best = cover
                clauses.add(f"cover{where}")
        if thickness > rules.sight.limit + 10 * HAIR:
            blocks.add("thick cover")
        if not blocks:
            self.used.update(clauses | ({"from the crest"} if low < high else set()))
        elif len(blocks) == 1:
            self.used.update(blocks)
        return not blocks, best

    def cost(self, a, b, radius=0.0):
        """AP from `a` to `b`, or None if that depends on the thickness of a wall or the edge of a base."""
        line, stretches = LineString([a, b]), self.stretches(a, b)
        if any(_in(self.solid, at) for at, _ in stretches):
            return math.inf
        if not self.floor.is_empty:
            walls, doors = self.floor.boundary, shapely.MultiPoint(self.doors)
            if line.intersects(walls - doors.buffer(0.8)) and not line.dwithin(doors, 0.001):
                self.used["wall"] += 1
                return math.inf
            if line.dwithin(walls - doors.buffer(0.7), radius + 0.11):
                return None
            self.used["door"] += line.intersects(walls)
        if radius and line.dwithin(self.solid, radius + 0.01):
            return None
        passed = [*(at for at, _ in stretches), *shapely.get_coordinates(line & self.outlines).tolist()]
        levels = [self.level(at) for at in (a, *sorted(passed, key=lambda at: math.dist(a, at)), b)]
        climbed = sum(max(0, after - before) for before, after in pairwise(levels))
        self.used.update({f"climb {min(climbed, 3)}": 1, "down": levels[-1] < levels[0]})
        rates = self.rules.movement.open, self.rules.movement.soft, self.rules.movement.hard
        walked = sum(inches * rates[self.cover_at(at)] for at, inches in stretches)
        return walked + climbed * self.rules.hills.climb


def _in(shape, at):
    return shape.contains(Point(at))
