"""Viewports, turning, framing several targets, rooms and small maps."""

import pytest
from PIL import Image

from ecsgame import (
    Background,
    Box,
    Camera,
    EcsGameError,
    Figure,
    FollowPointer,
    Hud,
    Position,
    Rotation,
    Tags,
    Tilemap,
    Velocity,
    World,
    shake,
)
from tests.pictures import BLACK, BLUE, LIME, RED, WHITE, colors_in, pixels_at


@pytest.fixture
def world():
    return World(size=(200, 100))


def center(world):
    return world.view.to_world(100, 50)


def player(world, x, color, side=20):
    return world.spawn(Position(x, 500), Figure(Box(side, side), fill=color), Tags(color, "player"))


@pytest.fixture
def split(world):
    for x, color, left in ((1000, "red", 0), (2000, "blue", 0.5)):
        player(world, x, color, side=150)
        world.spawn(Camera(follow=color, viewport=(left, 0, 0.5, 1), limits="none"))
    return world


def test_each_half_shows_its_player_under_one_hud(split):
    split.spawn(Position(100, 10), Figure(Box(10, 10)), Hud())
    assert pixels_at(split.screenshot(), (99, 50), (100, 50), (97, 10), (103, 10)) == [
        RED,
        BLUE,
        WHITE,
        WHITE,
    ]
    assert pixels_at(split.screenshot(size=(50, 50)), (24, 40), (25, 40)) == [RED, BLUE]


def test_the_pointer_goes_through_the_camera_under_it(split):
    seen = []
    for x in (40, 160):
        split.input.move_pointer(x, 50)
        split.step()
        seen.append(split.pointer)
    assert seen == [(990, 500), (2010, 500)]


def test_the_halves_shake_and_come_back_with_a_snapshot(split, tmp_path):
    steady = split.views
    split.save_snapshot(tmp_path / "a.snapshot")
    shake(split)
    split.step()
    assert split.views[1].left != steady[1].left
    (other := World(size=(200, 100))).load_snapshot(tmp_path / "a.snapshot")
    assert other.views == steady


def test_a_minimap_hides_the_newest_whole_camera_beneath_it(world):
    player(world, 1000, "red", side=300)
    world.spawn(Camera(follow="red", zoom=0.05, viewport=(0.75, 0, 0.25, 0.5), limits="none"))
    world.spawn(Camera(limits="none"))
    world.spawn(Camera(follow="red", limits="none"))
    assert pixels_at(world.screenshot(), (149, 5), (151, 5), (175, 25), (175, 51)) == [RED, BLACK, RED, RED]


def test_a_viewport_in_pixels_is_refused(world):
    with pytest.raises(EcsGameError, match=r"Camera: its viewport .* shares"):
        world.spawn(Camera(viewport=(0, 0, 100, 100)))


def test_a_turned_camera_draws_where_it_says_and_fills_its_corners(world):
    world.spawn(Background(Image.new("RGB", (4, 4), "lime")))
    world.spawn(Position(0, 0), camera := Camera(angle=90, limits="none"))
    world.spawn(Position(0, 90), Figure(Box(6, 6), fill="red"))
    assert world.view.to_screen(0, 90) == pytest.approx((190, 50))
    assert world.view.to_world(190, 50) == pytest.approx((0, 90))
    assert world.screenshot().getpixel((190, 50)) == RED
    camera.angle = 30
    world.step()
    assert BLACK not in colors_in(world.screenshot())
    assert world.screenshot().getpixel((0, 0)) == LIME


def test_it_turns_with_its_target_the_short_way_and_keeps_its_limits(world):
    world.spawn(
        Position(0, 0), rotation := Rotation(350), Camera(turns=True, smoothing=0.1, limits=(0, 0, 900, 900))
    )
    rotation.angle = 90
    world.step()
    assert 350 < world.view.angle < 400
    world.step(200)
    assert center(world) == pytest.approx((50, 100))


def test_it_frames_all_its_targets_and_comes_no_nearer_than_its_zoom(world):
    _, blue = player(world, 1000, "red"), player(world, 1360, "blue")
    world.spawn(Camera(follow="player", fit=20, zoom=1.5, limits="none"))
    assert (center(world), world.view.zoom) == ((1180, 500), 0.5)
    world.despawn(blue)
    world.step()
    assert (*center(world), world.view.zoom) == pytest.approx((1000, 500, 1.5))


def test_it_moves_room_by_room_and_centres_a_small_one(world):
    world.spawn(hero := Position(10, 10), Camera(room=(160, 100), limits=(0, 0, 480, 200)))
    seen = []
    for hero.x, hero.y in [(159, 99), (161, 99), (161, 101), (900, -50)]:
        world.step()
        seen.append(center(world))
    assert seen == [(80, 50), (240, 50), (240, 150), (400, 50)]


@pytest.mark.parametrize("size", [(200, 100), (5000, 5000)])
def test_a_map_stays_centred_as_the_camera_zooms_out_past_it(world, size):
    world.size = size
    world.spawn(Tilemap(rows=("." * 30,) * 15, cell=10))
    world.spawn(Position(20, 20), camera := Camera())
    for step in range(30):
        camera.zoom = 0.66 - step / 50
        world.step()
        assert center(world) == pytest.approx((150, 75))


@pytest.mark.parametrize("has_target", [False, True])
def test_a_room_smaller_than_the_view_is_centred(world, has_target):
    world.spawn(Tilemap(rows=("." * 8,) * 4, cell=10))
    world.spawn(Camera(), *[hero := Position(20, 20)] * has_target)
    hero.y = -30
    world.step()
    assert center(world) == (40, 20)


def test_what_follows_the_pointer_keeps_up_with_the_camera(world):
    world.spawn(Position(), Velocity(600, 300), Camera(limits="none"))
    world.spawn(sight := Position(), FollowPointer())
    world.input.move_pointer(30, 40)
    world.step(5)
    assert world.view.to_screen(*sight) == pytest.approx((30, 40))
