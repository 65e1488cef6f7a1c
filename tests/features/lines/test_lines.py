import pytest

from ecsgame import Line, Position, Rotation, Trail, Velocity, World
from ecsgame.render.batch import Batch
from ecsgame.render.world_renderer import WorldRenderer
from tests.pictures import BLACK, BLUE, RED, WHITE, picture_from, pixels_at


@pytest.fixture
def world():
    return World(size=(100, 100))


def test_a_line_is_turned_with_its_entity_and_may_close(world):
    world.spawn(Position(50, 50), Rotation(90), line := Line(((0, 0), (30, 0), (30, 30)), thickness=4))
    assert pixels_at(world.screenshot(), (50, 65), (35, 80), (35, 64)) == [WHITE, WHITE, BLACK]
    line.closed = True
    assert world.screenshot().getpixel((35, 64)) == WHITE


def test_a_line_reaches_another_entity_while_that_lives(world):
    hook = world.spawn(Position(90, 50))
    world.spawn(Position(10, 50), Line(to=hook))
    assert world.screenshot().getbbox() == (9, 49, 91, 51)
    world.despawn(hook)
    world.step()
    assert world.screenshot().getbbox() is None


def test_a_trail_is_as_long_as_its_lifetime_and_passes_through_its_colours(world):
    trail = Trail(lifetime=0.5, colors=("red", "blue"), widths=(4,), fade=False)
    world.spawn(Position(-40, 50), Velocity(120, 0), trail)
    world.step(60)
    picture = world.screenshot()
    assert picture.getbbox() == (18, 48, 82, 52)
    assert pixels_at(picture, (80, 50), (19, 50)) == [RED, BLUE]


def test_a_trail_is_drawn_between_ticks(world):
    world.spawn(Position(0, 50), Velocity(600, 0), Trail(lifetime="3 ticks", widths=(4,), fade=False))
    world.step(8)
    (batch := Batch()).begin(100, 100)
    WorldRenderer(world, batch).paint(1.0, 0.5)
    assert picture_from(batch).getbbox() == (43, 48, 77, 52)


def test_a_trail_skips_a_teleport_and_comes_back_with_a_snapshot(world, tmp_path):
    world.spawn(position := Position(0, 50), Velocity(60, 0), Trail())
    world.step(20)
    world.save_snapshot(tmp_path / "a.snapshot")
    before = world.screenshot()
    position.x = 80
    world.step(5)
    assert world.screenshot().getbbox()[0] >= 79
    world.load_snapshot(tmp_path / "a.snapshot")
    assert world.screenshot() == before
