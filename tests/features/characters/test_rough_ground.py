"""Random play over random ground, checked against Shapely."""

from math import inf, nan
from random import Random

import pytest
from shapely import MultiPoint, affinity, unary_union

from ecsgame import Box, Circle, Collider, EcsGameError, Jumping, Polygon, Position, Segment, Steering
from tests.walking import Stage


def outline(shape):
    return MultiPoint(shape.corners).convex_hull.buffer(shape.radius)


def rough_ground(stage, random):
    shapes = [Polygon([(x, y), (x + 40, y), (x + 40, 60), (x, 60)]) for x, y in ((-440, -900), (400, -900))]
    height = 0
    for x in range(-400, 400, 40):
        start = height + random.choice([0, 0, 0, 0.2, -3, 9])
        height = min(max(start + random.choice([0, 10, 40, 90]) * random.uniform(-1, 1), -150), 30)
        shapes.append(Polygon([(x, start), (x + 40, height), (x + 40, 60), (x, 60)]))
    for _ in range(10):
        x, y = random.choice([-1, 1]) * random.uniform(100, 400), random.uniform(-220, 0)
        shapes.append(Segment((x, y), (x + random.uniform(-60, 60), y + random.uniform(-60, 60)), 1))
    for shape in shapes:
        stage.world.spawn(Position(), Collider(shape))
    return unary_union([outline(shape) for shape in shapes])


@pytest.mark.parametrize("seed", [1, 5, 9])
@pytest.mark.parametrize("shape", [Box(20, 40), Circle(12), Segment((0, -10), (0, 10), 10)], ids=repr)
def test_it_never_sinks_in_or_hangs_in_the_air(shape, seed):
    random = Random(seed)
    stage = Stage(
        Steering(random.choice([120, 300, 700]), axes="x"), Jumping(130), shape=shape, feet=(0, -250)
    )
    ground, body = rough_ground(stage, random), outline(shape)
    hanging, xs = 0, []
    for _ in range(900):
        if random.random() < 0.15:
            feed = random.choice([stage.input.press, stage.input.release])
            feed(random.choice(["left", "right", "jump", "jump"]))
        before, stood = stage.feet, stage.character.grounded
        stage.world.step()
        here = affinity.translate(body, stage.position.x, stage.position.y)
        assert not ground.intersects(here.buffer(-0.05))
        assert not (stood and stage.character.grounded) or ground.distance(here) < 0.05
        still = abs(stage.feet[1] - before[1]) < 0.01 and not stage.character.grounded
        hanging = hanging + 1 if still else 0
        assert hanging < 4
        xs.append(stage.position.x)
    assert max(xs) - min(xs) > 60


FIELDS = ["gravity_scale", "max_fall_speed", "max_slope", "step_height", "strength", "carried_x", "floor_x"]


@pytest.mark.parametrize("field", FIELDS)
def test_a_wrong_number_names_the_entity_and_can_be_put_right(field):
    stage = Stage(Jumping())
    stage.floor()
    stage.run(0, 2)
    right = getattr(stage.character, field)
    for wrong in (nan, -inf):
        setattr(stage.character, field, wrong)
        with pytest.raises(EcsGameError, match=f"entity {stage.hero}"):
            stage.world.step()
    setattr(stage.character, field, right)
    assert stage.run(60, 60)[-1] == (pytest.approx(60), pytest.approx(0), "run")


@pytest.mark.parametrize("options", [{"height": -1}, {"height": nan}, {"coyote": "soon"}])
def test_a_wrong_jump_names_the_entity(options):
    stage = Stage(Jumping(**options))
    stage.floor()
    stage.input.press("jump")
    with pytest.raises(EcsGameError, match=f"entity {stage.hero}"):
        stage.world.step(5)
