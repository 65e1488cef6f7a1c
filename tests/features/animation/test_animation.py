import pytest

from ecsgame import Animation, EcsGameError, Sprite, Vars, Velocity, World
from ecsgame.core.assets import Assets
from ecsgame.features.animation.timeline import check_clips
from ecsgame.systems import AnimationSystem
from tests.level_files import write_aseprite, write_tiles


@pytest.fixture
def world(tmp_path):
    write_tiles(tmp_path)
    world = World(systems=[AnimationSystem()])
    world.assets = Assets(tmp_path)
    return world


def grid(clip="all", **options):
    clips = {"all": (0, 1, 2), "other": (7, 8)}
    return Animation("tiles.png", clip, grid=(16, 16), clips=clips, **{"fps": 60, **options})


def frames(world, animation, ticks):
    """The frame that shows at the spawn, and after each tick."""
    world.spawn(animation)
    shown = [animation.frame]
    for _ in range(ticks):
        world.step()
        shown.append(animation.frame)
    return "".join(map(str, shown))


def test_the_sprite_shows_its_frame_from_the_spawn_and_keeps_its_other_fields(world):
    entity = world.spawn(Sprite("old.png", scale=2), grid("other"))
    sprite = world.get(entity, Sprite)
    assert (sprite.image, sprite.frame.x, sprite.frame.y, sprite.scale) == ("tiles.png", 48, 16, 2)


@pytest.mark.parametrize(
    ("options", "right"),
    [
        ({}, "012012012"),
        ({"fps": 30}, "001122001"),
        ({"speed": 2}, "021021021"),
        ({"speed": 0}, "000000000"),
        ({"direction": "reverse"}, "210210210"),
        ({"direction": "pingpong"}, "012101210"),
        ({"direction": "pingpong_reverse"}, "210121012"),
        ({"loop": False}, "012222222"),
        ({"loop": False, "direction": "pingpong"}, "012100000"),
        ({"then": "other"}, "012787878"),
    ],
)
def test_the_order_of_frames(world, options, right):
    assert frames(world, grid(**options), 8) == right


@pytest.mark.parametrize(
    ("tag", "options", "right"),
    [
        ({"repeat": "2"}, {}, "123123333"),
        ({"repeat": "2"}, {"loop": True}, "123123123"),
        ({"repeat": "1", "direction": "pingpong"}, {}, "123333333"),
        ({"repeat": "3", "direction": "pingpong"}, {}, "123212333"),
    ],
)
def test_an_aseprite_tag_repeats_as_it_says(world, tmp_path, tag, options, right):
    write_aseprite(tmp_path, [100] * 4, [{"name": "hop", "from": 1, "to": 3, **tag}])
    assert frames(world, Animation("hero.json", "hop", speed=6, **options), 8) == right


def test_durations_are_exact_and_never_drift(world, tmp_path):
    write_aseprite(tmp_path / "Art", [50, 60])
    animation = Animation("art\\hero.json")
    assert frames(world, animation, 10) == "00011110001"
    world.step(3300 - 11)
    assert animation.frame == 1
    world.step()
    assert animation.frame == 0
    assert world.assets.find(world.get(1, Sprite).image) == tmp_path / "Art/tiles.png"


def test_setting_another_clip_starts_it_but_setting_the_same_does_not(world):
    animation = grid(fps=10)
    world.spawn(animation)
    world.step(6)
    animation.clip = "all"
    world.step()
    assert animation.frame == 1
    animation.clip = "other"
    world.step()
    assert animation.frame == 7


def test_the_end_is_announced_once_for_each_play(world):
    ends = []
    world.on("animation_end", lambda event: ends.append((world.tick, event.entity, event.data["clip"])))
    animation = grid(loop=False)
    entity = world.spawn(animation)
    world.step(10)
    animation.play("all")
    world.step(10)
    assert ends == [(3, entity, "all"), (13, entity, "all")]


def test_an_explosion_removes_itself(world):
    entity = world.spawn(grid(despawn=True))
    world.step(2)
    assert world.alive(entity)
    world.step()
    assert not world.alive(entity)


def test_it_follows_a_value_except_while_a_single_play_runs(world):
    animation, mood = grid(follow="mood"), Vars(mood="other")
    world.spawn(animation, mood)
    world.step()
    assert animation.clip == "other"
    animation.play("all", then="all")
    world.step(2)
    assert animation.frame == 2
    world.step(2)
    assert animation.clip == "other"


def test_each_entity_keeps_its_own_clip_as_others_come_and_go(world):
    animations = [grid(["all", "other"][number % 2], speed=0) for number in range(60)]
    entities = [world.spawn(animation) for animation in animations]
    world.step()
    for entity in entities[:41]:
        world.despawn(entity)
    world.step(3)
    assert [animation.frame for animation in animations[41:45]] == [7, 0, 7, 0]


def test_it_faces_the_way_that_it_last_moved(world):
    entity = world.spawn(grid(faces="right"), Velocity(-50, 0))
    flips = []
    for speed in (-50, 0, 50):
        world.get(entity, Velocity).x = speed
        world.step()
        flips.append(world.get(entity, Sprite).flip_x)
    assert flips == [True, True, False]


def test_a_restored_world_plays_on_to_the_same_digest(world):
    world.spawn(grid(fps=7, then="other"))
    world.step(5)
    saved = world.snapshot()
    world.step(40)
    digest = world.digest()
    world.restore(saved)
    world.step(40)
    assert world.digest() == digest


@pytest.mark.parametrize(
    ("animation", "message"),
    [
        (grid("otter"), "tiles.png has no clip 'otter'. Did you mean other"),
        (grid(then="none"), "has no clip 'none'"),
        (Animation("tiles.png"), "give grid ="),
        (Animation("tiles.png", grid=(0, 0)), "at least 1 pixel"),
        (
            Animation("tiles.png", grid=(32, 32), clips={"x": (4,)}),
            r"lists frames \[4\], but tiles.png has 0 to 3",
        ),
    ],
)
def test_a_mistake_can_be_found_before_play(world, animation, message):
    with pytest.raises(EcsGameError, match=message):
        check_clips(world.assets, animation)


@pytest.mark.parametrize(
    ("field", "value"),
    [("clip", "x"), ("clips", None), ("grid", (1,)), ("speed", -1), ("elapsed", float("nan")), ("fps", 0)],
)
def test_a_bad_value_during_play_names_the_entity(world, field, value):
    animation = grid()
    entity = world.spawn(animation)
    setattr(animation, field, value)
    with pytest.raises(EcsGameError, match=f"entity {entity}: Animation: "):
        world.step()


@pytest.mark.parametrize("ticks", [0, 1])
def test_setting_the_clip_drops_a_pending_then(world, ticks):
    animation = grid(then="all")
    world.spawn(animation)
    world.step(ticks)
    animation.clip = "other"
    world.step(10)
    assert (animation.clip, animation.then) == ("other", None)


@pytest.mark.parametrize("order", [("clip", "then"), ("then", "clip")])
def test_a_then_that_is_set_along_with_the_clip_is_kept(world, order):
    entity = world.spawn(grid(then="all"))
    world.step()
    for name in order:
        setattr(world.get(entity, Animation), name, {"clip": "other", "then": "all"}[name])
    world.restore(world.snapshot())
    clips = [world.step() or world.get(entity, Animation).clip for _ in range(2)]
    assert clips == ["other", "all"]


def walker(world, ways, **clips):
    clips = {"walk_down": (0, 1), "walk_up": (2, 3), "walk_right": (4, 5), "die": (15,), **clips}
    animation = Animation("tiles.png", "walk", grid=(16, 16), clips=clips, headings=ways, speed=0)
    entity = world.spawn(animation, Velocity())

    def walk(x, y):
        world.add(entity, Velocity(x, y))
        world.step()
        return animation.heading, animation.frame, world.get(entity, Sprite).flip_x

    return animation, walk


def test_four_ways_follow_the_velocity_and_mirror_a_missing_side(world):
    animation, walk = walker(world, 4)
    assert walk(0, 0) == ("down", 0, False)
    assert walk(-50, 10) == walk(0, 0) == walk(-50, -52) == ("left", 4, True)
    assert walk(0, -50) == walk(52, -50) == ("up", 2, False)
    animation.elapsed = 6
    assert walk(50, 0) == ("right", 5, False)
    animation.clip = "die"
    assert walk(-50, 0) == ("left", 15, False)


def test_eight_ways_need_their_diagonals(world):
    animation, walk = walker(world, 8, walk_up_left=(8,))
    assert walk(50, -50) == ("up_right", 8, True)
    with pytest.raises(EcsGameError, match="no clip 'walk_down_right'"):
        check_clips(world.assets, animation)
