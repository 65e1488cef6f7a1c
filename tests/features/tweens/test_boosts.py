import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecsgame import Box, Circle, Collider, EcsGameError, Spawner, Steering, Vars, Velocity, World, boost
from ecsgame.systems import BoostSystem


@pytest.fixture
def world():
    return World(systems=[BoostSystem()])


def test_a_boost_wears_off_on_time_with_its_event(world):
    ends = []
    world.on("tired", lambda event: ends.append((world.tick, event.entity)))
    hero = world.spawn(Steering(100))
    boost(world, hero, "Steering.speed", times=2, duration=0.5, event="tired")
    world.step(29)
    assert world.get(hero, Steering).speed == 200
    world.step()
    assert (world.get(hero, Steering).speed, ends) == (100, [(30, hero)])


@pytest.mark.parametrize(("stack", "speeds"), [(False, [200, 200, 100]), (True, [400, 200, 100])])
def test_the_same_boost_again_renews_unless_it_stacks(world, stack, speeds):
    hero = world.spawn(Steering(100))
    for _ in range(2):
        world.step(30)
        boost(world, hero, "Steering.speed", times=2, duration=1, stack=stack)
    assert [world.step(25) or world.get(hero, Steering).speed for _ in range(3)] == speeds


CHANGES = st.tuples(st.sampled_from(["to", "by", "times"]), st.floats(0, 9), st.integers(0, 9), st.booleans())


@given(st.lists(CHANGES, max_size=8))
def test_any_overlap_ends_exactly_where_it_began(changes):
    world = World(systems=[BoostSystem()])
    hero = world.spawn(Vars(power=0.1))
    for how, amount, ticks, stack in changes:
        boost(world, hero, "power", duration=f"{ticks} ticks", stack=stack, **{how: amount})
        world.step()
    world.step(10)
    assert world.get(hero, Vars)["power"] == 0.1


def test_shapes_and_durations(world):
    paddle = world.spawn(Collider(Box(100, 20)), Spawner("shot", "30 ticks"))
    boost(world, paddle, "Collider.shape", times=(1.5, 1), duration=2)
    boost(world, paddle, "Collider.shape", to=Circle(5), duration=1)
    boost(world, paddle, "Spawner.every", times=0.5, duration=2)
    assert world.get(paddle, Collider).shape == Circle(5)
    world.step(60)
    assert world.get(paddle, Collider).shape == Box(150, 20)
    assert world.ticks(world.get(paddle, Spawner).every) == 15
    world.step(60)
    assert (world.get(paddle, Collider).shape, world.get(paddle, Spawner).every) == (Box(100, 20), "30 ticks")


def test_what_the_game_changes_meanwhile_outlasts_the_boost(world):
    world.vars["level"] = 1
    ball = world.spawn(Velocity(0, 300))
    boost(world, None, "level", by=3, duration=1)
    boost(world, ball, "Velocity.y", times=0.5, duration=1)
    world.vars["level"] += 1
    world.get(ball, Velocity).y *= -1
    world.step(60)
    assert (repr(world.vars["level"]), world.get(ball, Velocity).y) == ("2", -300)


def test_a_variable_is_put_back_when_the_scene_ends(world):
    world.vars["shielded"] = False
    boost(world, None, "shielded", to=True, duration=10)
    world.emit("end")
    assert world.vars["shielded"] is False


def test_a_restored_boost_still_wears_off(world):
    paddle = world.spawn(Collider(Box(100, 20)))
    boost(world, paddle, "Collider.shape", times=2, duration=1)
    saved = world.snapshot()
    world.step(60)
    world.restore(saved)
    assert world.get(paddle, Collider).shape == Box(200, 40)
    world.step(60)
    assert world.get(paddle, Collider).shape == Box(100, 20)


def test_it_is_forgotten_with_its_entity_or_component(world):
    gone, stripped = world.spawn(Steering()), world.spawn(Steering())
    for hero in (gone, stripped):
        boost(world, hero, "Steering.speed", by=1, duration=1)
    world.despawn(gone)
    world.remove(stripped, Steering)
    world.step(60)
    assert world.system(BoostSystem).save_state() is None


def test_a_wrong_boost_changes_nothing(world):
    hero = world.spawn(Steering(100), Collider(Circle(5)))
    for path, change, message in [
        ("Steering.axes", {"by": 1}, "Use `to`"),
        ("Steering.speed", {}, "exactly one"),
        ("Steering.speed", {"times": float("inf")}, "finite"),
        ("Collider.shape", {"times": (1, 2)}, "one number"),
        ("Collider.shape", {"to": 3}, "it is a shape"),
    ]:
        with pytest.raises(EcsGameError, match=message):
            boost(world, hero, path, duration=1, **change)
    assert world.system(BoostSystem).save_state() is None


@pytest.mark.parametrize("change", [{"by": 3}, {"times": 2}, {"times": 0}, {"to": 9}])
def test_a_variable_that_is_set_meanwhile_keeps_that_value(world, change):
    world.vars["level"], ends = 5, []
    world.on("over", lambda _: ends.append(world.tick))
    boost(world, None, "level", duration=1, event="over", **change)
    if world.vars["level"] != 1:
        world.vars["level"] = 1
    world.restore(world.snapshot())
    assert ([world.step(30) or world.vars["level"] for _ in range(2)], ends) == ([1, 1], [60])


def test_a_boost_after_the_value_was_set_applies_to_the_new_value(world):
    world.vars["level"], ends = 5, []
    world.on("over", lambda _: ends.append(world.tick))
    boost(world, None, "level", by=3, duration=1, event="over")
    world.step(30)
    world.vars["level"] = 1
    boost(world, None, "level", by=3, duration=1, event="over")
    assert ([world.step(30) or world.vars["level"] for _ in range(2)], ends) == ([4, 1], [90])


@pytest.mark.parametrize(
    ("new", "left"),
    [
        (lambda it: min(20, 1 + it["level"]), 6),
        (lambda it: min(8, it["level"] + 1), 5),
        (lambda it: round(it["level"] * 1.5), 9),
        (lambda it: it["speed"] - it["level"], 9),
        (lambda it: it["speed"] // 2, 10),
    ],
)
def test_only_what_is_worked_out_from_the_variable_goes_beneath_its_boost(world, new, left):
    world.vars.update(level=5, speed=10)
    boost(world, None, "level", by=3, duration=1)
    boost(world, None, "speed", times=2, duration=1)
    world.vars["level"] = new(world.vars)
    world.step(60)
    assert (world.vars["level"], type(world.vars["level"])) == (left, int)


def test_a_boosted_number_is_stored_like_any_other(world, tmp_path):
    world.vars["level"] = 5
    boost(world, None, "level", by=3, duration=1)
    world.spawn(Vars(level=world.vars["level"]))
    world.save_snapshot(tmp_path / "file")
    later = World(systems=[BoostSystem()])
    later.load_snapshot(tmp_path / "file")
    assert later.digest() == world.digest()


def test_a_boost_begun_as_the_scene_ends_is_put_back_too(world):
    world.vars["level"] = 1
    world.on("end", lambda _: boost(world, None, "level", by=3, duration=1))
    world.emit("end")
    assert world.vars["level"] == 1
