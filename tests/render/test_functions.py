"""Draw functions, and painters that are functions."""

from dataclasses import dataclass

import pytest

from ecsgame import (
    Box,
    EcsGameError,
    Figure,
    Game,
    Hud,
    Layer,
    Parallax,
    Plugin,
    Position,
    Rotation,
    Tags,
    World,
)
from ecsgame.game.session import Session
from ecsgame.render.batch import Batch
from ecsgame.render.world_renderer import WorldRenderer
from ecsgame.tools.errors import ErrorScreen
from tests.pictures import BLUE, LIME, RED, batch_of, pixels_at


@dataclass
class Dot:
    color: str = "red"


@pytest.fixture
def plugin():
    return Plugin("test")


def world_of(plugin):
    return World(size=(100, 100), systems=[], plugins=[plugin])


def test_a_draw_function_is_over_the_entities_of_its_z_and_under_higher_ones(plugin):
    plugin.draw(z=1)(lambda world, canvas: canvas.box((50, 50), (60, 60), fill="lime"))
    world = world_of(plugin)
    world.spawn(Position(50, 50), Figure(Box(20, 20), fill="blue"), Layer(2))
    world.spawn(Position(50, 50), Figure(Box(100, 100), fill="red"), Layer(1))
    assert pixels_at(world.screenshot(), (50, 50), (30, 50), (5, 50)) == [BLUE, LIME, RED]


@pytest.mark.parametrize(("hud", "box"), [(False, (30, 50, 50, 70)), (True, (35, 35, 45, 45))])
def test_a_draw_function_looks_through_the_camera_unless_it_is_hud(plugin, hud, box):
    plugin.draw(hud=hud)(lambda world, canvas: canvas.box((40, 40), (10, 10)))
    world = world_of(plugin)
    world.view.left, world.view.top, world.view.zoom = 20, 10, 2
    assert world.screenshot().getbbox() == box


@pytest.mark.parametrize("extras", [[], [Parallax(0.5, 0)], [Hud()]])
def test_a_painter_sees_through_the_camera_as_its_entity_does(plugin, extras):
    plugin.painter(Dot)(lambda world, canvas, entity, dot: canvas.box(canvas.position(entity), (10, 10)))
    pictures = []
    for look in (Dot(), Figure(Box(10, 10))):
        world = world_of(plugin)
        world.view.left, world.view.top, world.view.zoom = 20, 10, 2
        world.spawn(Position(40, 40), look, *extras)
        pictures.append(world.screenshot())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("kind", [Position, Rotation, Layer, Parallax, Hud])
def test_a_painter_may_be_for_a_component_that_drawing_itself_reads(plugin, kind):
    seen = []
    plugin.painter(kind)(lambda world, canvas, entity, component: seen.append(component))
    world = world_of(plugin)
    world.spawn(component := kind())
    world.screenshot()
    assert seen == [component]


def test_any_entity_is_found_between_its_ticks(plugin):
    seen = []
    plugin.draw(lambda world, canvas: seen.append((*canvas.position(entity), canvas.angle(entity))))
    world = world_of(plugin)
    entity = world.spawn(position := Position(10, 10), rotation := Rotation(350))
    renderer = WorldRenderer(world, Batch())
    renderer.remember()
    position.x, rotation.angle = 30, 30
    renderer.paint(1.0, 0.25)
    assert seen == [(15, 10, 0)]


def test_a_blend_mode_ends_with_its_function(plugin):
    plugin.draw(lambda world, canvas: canvas.box((50, 50), (100, 100), fill="red"))

    @plugin.draw
    def glow(world, canvas):
        canvas.blend = "add"
        canvas.box((25, 50), (50, 100), fill="lime")

    plugin.draw(lambda world, canvas: canvas.box((75, 50), (50, 100), fill="lime"))
    assert pixels_at(world_of(plugin).screenshot(), (25, 50), (75, 50)) == [(255, 255, 0), LIME]


def test_random_numbers_follow_the_tick_and_leave_the_world_as_it_was(plugin):
    seen = []
    plugin.draw(lambda world, canvas: seen.append(world.random.random()))
    watched, unwatched = world_of(plugin), world_of(plugin)
    for ticks in (0, 0, 1):
        watched.step(ticks)
        batch_of(watched)
    unwatched.step()
    assert seen[0] == seen[1] != seen[2]
    assert watched.digest() == unwatched.digest()


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.spawn(Position()),
        lambda world: world.despawn(1),
        lambda world: world.add(1, Dot()),
        lambda world: world.emit("seen"),
        lambda world: world.after(1, print),
        lambda world: world.vars.update(frames=1),
        lambda world: world.audio.play("coin.wav"),
        lambda world: world.scenes.quit(),
    ],
)
def test_changing_the_world_is_refused_only_while_drawing(plugin, change):
    plugin.draw(lambda world, canvas: change(world))
    world = world_of(plugin)
    world.spawn(Position())
    before = world.digest()
    with pytest.raises(EcsGameError, match=r"a function that draws cannot .* Do that in a system"):
        batch_of(world)
    assert world.digest() == before
    change(world)


@pytest.mark.parametrize("mistake", ["1 / 0", "canvas.circle((1, 2), 3, fill='gould')", "world.spawn()"])
@pytest.mark.parametrize(
    "head",
    ["@app.draw\ndef paint(world, canvas):", "@app.painter(Tags)\ndef paint(world, canvas, entity, tags):"],
)
def test_a_mistake_reaches_the_error_screen_with_its_line(tmp_path, head, mistake):
    source = f"from ecsgame import App, Tags\napp = App()\n{head}\n    {mistake}\n"
    (tmp_path / "game.py").write_text(source, encoding="utf-8")
    game, screen = Game.load(tmp_path / "game.py"), ErrorScreen()
    game.world.spawn(Tags("a"))
    Session(game, [screen]).render(1.0)
    assert "game.py:5: " in screen.message
    assert mistake in screen.message
