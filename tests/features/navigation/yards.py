"""Worlds with walls, and Shapely's view of the same walls."""

from itertools import pairwise
from math import dist

from shapely import LineString, MultiPoint, Point, affinity, unary_union

from ecsgame import Box, Circle, Collider, Position, Rotation, Segment, Tilemap, Velocity, World


def level(rows, cell=32, **options):
    world = World()
    world.prefabs["wall"] = lambda: [Collider(Box(cell, cell))]
    world.prefabs["mud"] = world.prefabs["road"] = list
    legend = {"#": "wall", "~": "mud", "=": "road"}
    world.spawn(Tilemap(rows=tuple(rows), legend=legend, cell=cell, solid=("wall",), **options))
    return world, world.grid()


def cluttered(random):
    world, uniform = World(size=(400, 300)), random.uniform
    for _ in range(14):
        long = Segment((0, 0), (uniform(40, 160), 0), random.choice([0, 4]))
        shape = random.choice([Circle(uniform(5, 35)), Box(uniform(5, 120), uniform(5, 40)), long])
        angle = random.choice([0, 90, uniform(0, 360)])
        world.spawn(Position(uniform(0, 400), uniform(0, 300)), Rotation(angle), Collider(shape))
    return world


def solids(world):
    found = []
    for entity, (collider, position) in world.query(Collider, Position, without=Velocity):
        figure = MultiPoint(collider.shape.corners).convex_hull.buffer(collider.shape.radius or 1e-9)
        figure = affinity.rotate(figure, (world.try_get(entity, Rotation) or Rotation()).angle, origin=(0, 0))
        found.append(affinity.translate(figure, *position))
    return unary_union(found)


def free_point(random, walls, radius):
    while True:
        point = (random.uniform(10, 390), random.uniform(10, 290))
        if walls.distance(Point(point)) > radius + 0.1:
            return point


def clearance(world, points):
    return solids(world).distance(LineString([tuple(point) for point in points]))


def length(points):
    return sum(dist(a, b) for a, b in pairwise(points))
