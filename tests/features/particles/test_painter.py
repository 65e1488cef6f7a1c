import pytest

from ecsgame import Circle, EcsGameError, Emitter, Figure, Position, World
from tests.pictures import batch_of, picture_of


def test_colour_and_size_follow_the_age():
    world = World(size=(64, 64))
    look = {"colors": ("red", "blue"), "sizes": (10, 50), "fade": False}
    world.spawn(Position(32, 32), Emitter(burst=1, speed=0, lifetime=1, variation=0, **look))
    seen = []
    for ticks in (1, 31):
        world.step(ticks)
        picture = picture_of(world).convert("RGB")
        seen.append([picture.getpixel((x, 32)) for x in (32, 44, 50)])
    black, purple = (0, 0, 0), pytest.approx((124, 0, 131), abs=4)
    assert seen == [[(255, 0, 0), black, black], [purple, purple, black]]


def test_a_trail_is_drawn_behind_what_leaves_it():
    world = World(size=(64, 64))
    world.spawn(Position(32, 32), Figure(Circle(5), fill="lime"), Emitter(burst=1, sizes=(40,), variation=0))
    world.step()
    picture = picture_of(world).convert("RGB")
    assert [picture.getpixel((x, 32)) for x in (32, 44)] == [(0, 255, 0), (255, 255, 255)]


def test_images_take_one_quad_each_and_one_draw_call():
    world = World()
    world.spawn(Position(400, 300), Emitter(burst=500, image="spark.png"))
    world.step(5)
    batch = batch_of(world)
    assert (batch.count, len(batch.runs)) == (500, 1)


def test_an_empty_list_of_colours_is_named():
    world = World()
    world.get(world.spawn(Emitter(burst=1)), Emitter).colors = ()
    with pytest.raises(EcsGameError, match=r"entity 1: .* colors are a list of at least one"):
        world.step()
