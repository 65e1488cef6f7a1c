import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsgame import Box, EcsGameError, Figure, Layer, Parent, Position, Sprite, Text, World
from tests.pictures import BLUE, LIME, RED, batch_of, colors_in, picture_of


def standing(world, y, look, z=0, x=50):
    return world.spawn(Position(x, y), look, Layer(z, sort="y"))


def test_lower_feet_are_in_front_whatever_the_centres_and_ages(stage, image_file):
    tree = standing(stage, 40, Sprite(image_file("lime"), size=(20, 60)))
    standing(stage, 60, Figure(Box(10, 10), fill="red"))
    assert stage.screenshot().getpixel((50, 60)) == LIME
    stage.get(tree, Position).y = 34
    assert stage.screenshot().getpixel((50, 60)) == RED


def test_it_is_over_the_rest_of_its_z_and_under_a_higher_one(stage):
    standing(stage, 50, Figure(Box(40, 40), fill="red"))
    standing(stage, 45, Figure(Box(12, 12), fill="lime"), z=1)
    stage.spawn(Position(50, 50), Figure(Box(100, 100), fill="blue"))
    assert [stage.screenshot().getpixel((x, 45)) for x in (50, 35, 5)] == [LIME, RED, BLUE]


@settings(max_examples=30)
@given(st.lists(st.integers(-40, 140), min_size=1, max_size=60))
def test_a_crowd_is_sorted_and_equals_keep_their_order(heights):
    world = World(size=(100, 100), systems=[])
    for number, y in enumerate(heights):
        sprite = Sprite("orb.png", size=(400, 400), offset=(0, -200), tint=(number, 0, 0))
        standing(world, y * 0.25 + 20 - 1000, sprite)
    world.view.top = -1000
    batch = batch_of(world)
    reds = list(batch.instances.tobytes()[16 : 20 * batch.count : 20])
    assert reds == sorted(range(len(heights)), key=heights.__getitem__)
    assert batch.model_count <= 2


def test_all_of_an_entity_stands_on_its_sprites_feet(stage, image_file):
    hero = standing(stage, 40, Sprite(image_file("red"), size=(4, 60)))
    stage.add(hero, Figure(Box(30, 10), fill="blue"), Text("M", color="lime", offset=(-30, 0), bold=True))
    standing(stage, 40, Figure(Box(100, 50), fill="white"))
    assert {RED, BLUE, LIME} <= colors_in(picture_of(stage).crop((0, 20, 100, 60)))
    standing(stage, 40, Figure(Box(100, 70), fill="black"))
    assert colors_in(picture_of(stage)) == {(0, 0, 0)}


def test_a_child_stands_with_its_parent():
    world = World(size=(100, 100))
    hero = standing(world, 50, Figure(Box(20, 60), fill="red"))
    post = standing(world, 40, Figure(Box(100, 60), fill="blue"))
    world.spawn(Position(50, 30), Figure(Box(10, 10), fill="lime"), Parent(hero))
    assert world.screenshot().getpixel((50, 30)) == LIME
    world.get(post, Position).y = 55
    assert world.screenshot().getpixel((50, 30)) == BLUE


def test_an_unknown_sort_is_refused():
    with pytest.raises(EcsGameError, match="sort"):
        Layer(sort="x")
