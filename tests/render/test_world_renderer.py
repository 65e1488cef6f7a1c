from math import inf, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsgame import (
    Background,
    Box,
    Circle,
    Figure,
    Hud,
    Layer,
    Parallax,
    Polygon,
    Position,
    Rotation,
    Segment,
    Sprite,
    Text,
    World,
)
from ecsgame.render.batch import Batch
from ecsgame.render.painter import Painter
from ecsgame.render.runs import MOST_UNMIXED_RUNS
from ecsgame.render.world_renderer import WorldRenderer
from tests.pictures import BLUE, RED, batch_of, picture_from, picture_of, pixels_at


class Recording:
    """Draws a world's Figures and Texts by noting what it is asked to paint."""

    def __init__(self, world):
        self.calls = calls = []

        class Noter(Painter):
            def paint(self, entity, drawing, companion, x, y, angle):
                calls.append((entity, x - self.batch.left, y - self.batch.top, angle))

        class FigureNoter(Noter):
            def __init__(self, world, batch):
                super().__init__(world, batch, Figure)

        class TextNoter(Noter):
            def __init__(self, world, batch):
                super().__init__(world, batch, Text)

        world.registry.painters = [(Figure, FigureNoter), (Text, TextNoter)]
        self.scenery = WorldRenderer(world, Batch())

    def paint(self, blend=1.0):
        self.calls.clear()
        self.scenery.paint(1.0, blend)
        return self.calls

    def order(self):
        return [entity for entity, *_ in self.paint()]


def square(color):
    return Figure(Box(10, 10), fill=color)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from([None, -1, 0, 0.5, 2]), *[st.booleans()] * 3), max_size=40))
def test_the_order_is_hud_then_z_then_age_through_any_change(changes):
    world = World(systems=[])
    recording, keys = Recording(world), {}
    for z, hud, text, despawn in changes:
        parts = [Text("a") if text else square("red"), *[Hud()] * hud, *([] if z is None else [Layer(z)])]
        entity = world.spawn(*parts)
        keys[entity] = (hud, z or 0, entity)
        if despawn:
            world.despawn(gone := list(keys)[len(keys) // 2])
            del keys[gone]
            world.step()
        assert recording.order() == sorted(keys, key=keys.get)


def test_a_new_z_or_draw_index_shows_at_once():
    world = World()
    recording = Recording(world)
    a, b, c = (world.spawn(square("red"), Layer()) for _ in range(3))
    assert recording.order() == [a, b, c]
    world.set_draw_index(c, 0)
    assert recording.order() == [c, a, b]
    world.get(a, Layer).z = 1
    assert recording.order() == [c, b, a]


def test_a_restored_world_is_drawn_as_it_was():
    world = World()
    recording = Recording(world)
    a, b = world.spawn(square("red"), Layer(1)), world.spawn(square("red"))
    saved = world.snapshot()
    world.remove(a, Layer)
    assert recording.order() == [a, b]
    world.restore(saved)
    assert recording.order() == [b, a]


def test_a_crowd_shares_one_model_and_is_still_culled_and_interpolated(stage):
    figure, batch = square("red"), Batch()
    positions = [Position(x, 50) for x in (20, 60, 500, 80)]
    for position in positions:
        stage.spawn(position, figure)
    scenery = WorldRenderer(stage, batch)
    scenery.remember()
    positions[1].y, positions[3].y = 70, 5
    batch.begin(100, 100)
    scenery.paint(1.0, 0.5)
    assert (batch.count, batch.model_count) == (3, 1)
    assert pixels_at(picture_from(batch), (20, 50), (60, 60), (80, 5)) == [RED] * 3


@pytest.mark.parametrize("scattered", [False, True])
def test_a_long_crowd_is_drawn_in_order_whatever_slots_it_has(stage, scattered):
    figure, batch = square("red"), Batch()
    if scattered:
        for entity in [stage.spawn(Position()) for _ in range(400)][::2]:
            stage.despawn(entity)
        stage.step()
    crowd = [stage.spawn(Position(number / 8, 20), figure) for number in range(700)]
    scenery = WorldRenderer(stage, batch)
    scenery.remember()
    for entity in crowd:
        stage.get(entity, Position).y = 30
    stage.get(crowd[300], Position).y = 900
    stage.despawn(crowd[500])
    stage.spawn(Position(99, 25), figure)
    batch.begin(100, 100)
    scenery.paint(1.0, 0.5)
    places = batch.instances[: 5 * batch.count]
    assert list(places[::5]) == [number / 8 for number in range(700) if number not in (300, 500)] + [99]
    assert (set(places[1::5]), batch.model_count) == ({25}, 1)


def test_alternating_kinds_keep_their_order_in_few_draw_calls(stage, image_file):
    blue = image_file("blue", cell=10)
    for x in range(0, 100, 2):
        stage.spawn(Position(x + 5, 50), square("red"))
        stage.spawn(Position(x + 6, 50), Sprite(blue))
    assert pixels_at(picture_of(stage), *[(x, 50) for x in range(100)]) == [RED, BLUE] * 50
    assert [len(batch_of(stage, scale=it).runs) for it in (1, 2, 8)] == [1, 4, MOST_UNMIXED_RUNS]


@pytest.mark.parametrize(
    ("extras", "box"),
    [([], (30, 50, 50, 70)), ([Parallax(0.5, 0)], (25, 20, 45, 40)), ([Hud()], (35, 35, 45, 45))],
)
def test_the_view_moves_and_zooms_all_but_the_hud(stage, extras, box):
    stage.view.left, stage.view.top, stage.view.zoom = 20, 10, 2
    stage.spawn(Position(40, 40), square("red"), *extras)
    assert picture_of(stage).getbbox() == box


def test_zooming_alone_does_not_slide_what_has_parallax(stage):
    stage.view.left, stage.view.top, stage.view.zoom = 25, 25, 2
    stage.spawn(Position(50, 50), square("red"), Parallax(0.5, 0.2))
    assert picture_of(stage).getbbox() == (40, 40, 60, 60)


def test_only_what_is_in_sight_becomes_a_quad(stage, image_file):
    dot = image_file("red", cell=10)
    for x in (-500, -4, 104, 500):
        stage.spawn(Position(x, 50), square("red"), Sprite(dot), Text("I"))
    assert batch_of(stage).count == 6
    stage.view.left = 450
    assert batch_of(stage).count == 3


def test_poses_and_the_view_are_drawn_between_ticks(stage):
    recording = Recording(stage)
    entity = stage.spawn(position := Position(10, 10), rotation := Rotation(350), square("red"))
    recording.scenery.remember()
    position.x, rotation.angle, stage.view.top = 30, 30, 8
    assert recording.paint(0.25) == [(entity, 15, 8, 0)]
    assert recording.paint(1.0) == [(entity, 30, 2, 30)]


def test_teleports_and_newcomers_do_not_glide(stage):
    recording = Recording(stage)
    wrapped = stage.spawn(position := Position(99, 10), square("red"))
    recording.scenery.remember()
    position.x, stage.view.top = 1, 500
    new = stage.spawn(Position(20, 510), square("red"))
    assert recording.paint(0.5) == [(wrapped, 1, -490, 0), (new, 20, 10, 0)]


def test_an_entity_keeps_its_last_pose_when_rows_move(stage):
    recording = Recording(stage)
    elder = stage.spawn(Position(70, 70))
    doomed = [stage.spawn(Position(), square("red")) for _ in range(300)]
    kept = stage.spawn(position := Position(10, 0), square("red"))
    recording.scenery.remember()
    for entity in doomed:
        stage.despawn(entity)
    stage.add(elder, square("red"))
    stage.step()
    position.x = 20
    assert recording.paint(0.5) == [(elder, 70, 70, 0), (kept, 15, 0, 0)]


@pytest.mark.parametrize("wild", [nan, inf, -inf, 1e300, -1.0, 0.0])
def test_wild_numbers_never_spoil_the_rest_of_the_frame(stage, image_file, wild):
    dot = image_file("blue", cell=4)
    shapes = [Circle(3), Box(3, 3), Segment((0, 0), (3, 3)), Polygon([(0, 0), (3, 0), (0, 3)])]
    for drawing in (Sprite(dot), Background(dot), Text("a"), *map(Figure, shapes)):
        stage.spawn(Position(wild, wild), drawing, Layer(wild))
        stage.spawn(Position(9, 9), Rotation(wild), drawing, Parallax(wild, wild))
    for drawing in (
        Sprite(dot, scale=wild),
        Sprite(dot, alpha=wild, offset=(wild, 1), size=(wild, 2)),
        Background(dot, scale=wild),
        Text("a", size=wild, wrap=wild, alpha=wild),
        *(Figure(shape, scale=wild) for shape in shapes),
        *(Figure(shape, outline="blue", thickness=wild, corner_radius=wild, alpha=wild) for shape in shapes),
    ):
        stage.spawn(Position(9, 9), drawing)
    stage.spawn(Position(50, 50), square("red"), Hud())
    for zoom in (1.0, wild):
        stage.view.zoom = zoom
        batch = Batch()
        batch.begin(100, 100)
        scenery = WorldRenderer(stage, batch)
        scenery.remember()
        scenery.paint(1.0, 0.5)
        assert picture_from(batch).getpixel((50, 50)) == RED
