from math import inf, nan
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsgame import Body, Box, Circle, Collider, EcsGameError, Position, Segment, Tags, Velocity, World
from tests.features.physics.scenes import body, obstacle
from tests.geometry.figures import distance, figures, gap_between


def test_a_ray_gives_the_entity_point_normal_and_fraction(world):
    box = obstacle(world, Box(2, 2))
    assert world.raycast((-4, 0), (4, 0))[:4] == (box, (-1, 0), (-1, 0), 3 / 8)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_line_faces_the_ray_from_either_side(world, side):
    obstacle(world, Segment((-7, -10), (7, 10)))
    hit = world.raycast((side * 30, 1), (-side * 30, 1))
    assert hit.point == pytest.approx((0.7, 1))
    assert hit.normal[0] * side > 0


@pytest.mark.parametrize(
    ("start", "end"), [((-9, 6), (9, 6)), ((-9, 0), (-6, 0)), ((0, 0), (9, 0)), ((7, 0), (7, 0))]
)
def test_a_ray_misses_what_it_passes_falls_short_of_or_starts_in(world, start, end):
    obstacle(world, Circle(5))
    assert world.raycast(start, end) is None


def test_a_shape_can_be_cast(world):
    obstacle(world, Box(10, 10), (100, 7))
    assert world.raycast((0, 0), (200, 0)) is None
    assert world.raycast((0, 0), (200, 0), shape=Box(10, 10)).fraction == pytest.approx(0.45)


def test_queries_filter_by_mask_tag_sensor_and_entity(world):
    ghost = obstacle(world, Circle(5), (20, 0), sensor=True)
    near, red = obstacle(world, Circle(5), (40, 0)), obstacle(world, Circle(5), (60, 0), tag="red")
    high = obstacle(world, Circle(5), (80, 0), category=0x80000000)
    for options, first in [
        ({"sensors": True}, ghost),
        ({"sensors": False}, near),
        ({"tag": "red"}, red),
        ({"mask": ~1}, high),
        ({"ignore": (ghost, near)}, red),
    ]:
        assert world.raycast((0, 0), (99, 0), **options).entity == first
        assert world.nearest((0, 0), **options).entity == first
        assert world.overlapping((50, 0), Box(200, 2), **options)[0] == first


def test_nearest_measures_to_the_edge_and_can_be_limited(world):
    assert world.nearest((0, 0)) is None
    obstacle(world, Circle(1), (0, 5e6))
    big = obstacle(world, Circle(2e6), (6e6, 0))
    hit = world.nearest((0, 0))
    assert (hit.entity, hit.distance, hit.point) == (big, 4e6, (4e6, 0))
    assert world.nearest((0, 0), within=3.9e6) is None
    assert world.nearest((0, 0), tag="nobody") is None


@settings(max_examples=40)
@given(st.lists(figures, max_size=10), figures)
def test_overlapping_agrees_with_shapely(placed, probe):
    world = World()
    entities = {obstacle(world, shape, at, angle=angle): (shape, at, angle) for shape, at, angle in placed}
    expected = [entity for entity, figure in entities.items() if distance(figure, probe) <= 1e-6]
    assert world.overlapping(probe[1], probe[0], angle=probe[2]) == expected


def test_long_rays_and_nearest_agree_with_brute_force(world):
    random = Random(0)

    def point():
        return (random.uniform(0, 2000), random.uniform(0, 2000))

    placed = [
        (random.choice([Circle(9), Box(40, 12), Segment((0, 0), (300, 0))]), point(), random.uniform(0, 360))
        for _ in range(120)
    ]
    for shape, at, angle in placed:
        obstacle(world, shape, at, angle=angle)
    world.step(10)
    for start, end in ((point(), point()) for _ in range(30)):
        dot = (Circle(0), start, 0)
        casts = [gap_between(it, dot).cast(end[0] - start[0], end[1] - start[1], 0) for it in placed]
        hit = world.raycast(start, end)
        assert (hit.fraction if hit else 2) == pytest.approx(min(it for it in casts if it > 0))
        assert max(world.nearest(start).distance, 0) == pytest.approx(
            max(min(distance(it, dot) for it in placed), 0)
        )


def test_queries_see_writes_spawns_and_despawns_at_once_between_ticks(world):
    entity = obstacle(world, Circle(5))
    world.step(20)
    assert world.overlapping((0, 0)) == [entity]
    world.get(entity, Position).x = 100
    assert (world.overlapping((0, 0)), world.overlapping((100, 0))) == ([], [entity])
    world.despawn(entity)
    assert world.overlapping((100, 0)) == []


def test_a_system_sees_what_the_systems_before_it_did(world):
    mover, seen = obstacle(world, Circle(1), velocity=(600, 0)), []
    for stage in ("update", "late"):
        world.add_system(lambda world, dt: seen.append(world.overlapping((10, 0))), stage)
    world.step(2)
    assert seen == [[], [mover], [mover], []]


def test_a_listener_may_query_and_does_not_find_what_it_despawned(world):
    wall, ball, seen = obstacle(world, Box(10, 10), (20, 0)), body(world, Circle(5), velocity=(120, 0)), []

    def explode(contact):
        seen.append(world.overlapping(contact.points[0], Circle(30)))
        world.despawn(wall)
        seen.append(world.overlapping(contact.points[0], Circle(30)))

    world.on_contact(begin=explode)
    world.step(10)
    assert seen == [[wall, ball], [ball]]


def test_touching_needs_no_masks(world):
    hero = obstacle(world, Box(10, 10), contact=0)
    obstacle(world, Circle(5), (9, 0), tag="water", contact=0)
    assert (world.touching(hero, "water"), world.touching(hero, "obstacle")) == (True, False)


@pytest.mark.parametrize("bad", [nan, inf, 1e300])
def test_a_query_refuses_a_point_that_is_nowhere(world, bad):
    for ask in (world.overlapping, world.nearest, lambda point: world.raycast((0, 0), point)):
        with pytest.raises(EcsGameError, match="finite"):
            ask((bad, 0))


def test_explain_says_who_pushes_whom_and_who_is_told(world):
    a = world.spawn(Position(0, 0), Collider(Circle(5), category=2, collision=1), Body())
    b = world.spawn(Position(8, 0), Collider(Circle(5), category=4, collision=6), Body())
    assert world.explain(a, b).splitlines() == [
        "1 and 2 overlap by 2.00 px.",
        "1 is not pushed by 2: its collision mask 0x1 has no bit of 2's category 0x4.",
        "2 is pushed by 1: its collision mask 0x6 matches 1's category 0x2.",
        "They are not reported: their contact masks 0x0 and 0x0 share no bit, "
        "and no rule or listener names their tags.",
    ]
    assert "3 has no Collider" in world.explain(a, world.spawn(Position()))
    assert "4 is a sensor" in world.explain(a, obstacle(world, Circle(1), sensor=True))
    assert "it has no Body" in world.explain(obstacle(world, Circle(1)), a)


def test_a_query_from_a_separate_listener_does_not_let_a_fast_ball_through(world):
    leaver = body(world, Circle(5), (0, 500), tag="leaver")
    obstacle(world, Circle(5), (10, 500))
    ball, target = body(world, Circle(5), (0, 0)), body(world, Circle(5), (50, 0))
    seen = []
    world.on_contact(
        separate=lambda _: seen.append(world.overlapping((50, 0), Circle(1))), between=("leaver", "obstacle")
    )
    world.step()
    world.get(leaver, Position).x = -100
    world.get(ball, Velocity).x = 6000
    # An edit regroups the ball, so the query has to fill the grid again.
    world.get(ball, Collider).friction = 0.1
    world.step()
    assert seen == [[target]]
    assert world.get(ball, Position).x < world.get(target, Position).x


def test_a_system_sees_its_own_writes(world):
    """If the spot is free, move there."""
    movers = [obstacle(world, Circle(4), (10 * i, 0)) for i in range(40)]

    def take_spots(world, dt):
        for mover in movers:
            spot = next(x for x in range(0, 999, 10) if not world.overlapping((x, 100 * world.tick)))
            position = world.get(mover, Position)
            position.x, position.y = spot, 100 * world.tick

    world.add_system(take_spots)
    world.step(2)
    assert [tuple(world.get(it, Position)) for it in movers] == [(10 * i, 200) for i in range(40)]


def test_a_listener_sees_its_own_writes_and_spawns(world):
    obstacle(world, Box(10, 10), (20, 0))
    ball, seen = body(world, Circle(5), velocity=(120, 0)), []

    def send_away(contact):
        world.get(ball, Position).y = 300
        marker = obstacle(world, Circle(5), (0, 600), tag="marker")
        seen.append((world.overlapping((10, 300)), world.overlapping((0, 600), tag="marker") == [marker]))

    world.on_contact(begin=send_away)
    world.step(10)
    assert seen == [([ball], True)]


def test_queries_by_tag_follow_moves_tags_and_despawns(world):
    random, places = Random(0), {}
    for step in range(300):
        entity, at = random.choice([*places, None, None]), (random.randrange(9) * 10, 0)
        if entity is None:
            places[obstacle(world, Circle(1), at, tag=random.choice("ab"))] = at
        elif step % 5 == 0:
            world.despawn(entity)
            del places[entity]
        else:
            if step % 3 == 0:
                world.add(entity, Tags(random.choice("ab")))
            world.get(entity, Position).x, places[entity] = at[0], at
        world.step(step % 2)
        expected = [it for it in places if places[it] == at and "a" in world.tags(it)]
        assert world.overlapping(at, tag="a") == expected
