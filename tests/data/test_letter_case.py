"""Components, fields and choices may be written in any letter case."""

import pytest

from ecsgame import Bounds, Circle, Collider, EcsGameError, Health, Position, Sprite, Velocity
from ecsgame.cli.main import main

GAME = """
    [prefab.base]
    velocity = { X = 1, y = 2 }
    ROTATION = {}
    [prefab.ball]
    extends = "base"
    Velocity = { x = 60 }
    rotation = false
    position = {}
    health = { Points = 3 }
    collider = { Circle = 4 }
    bounds = { MODE = "Wrap" }
    sprite = { Image = "crate.png", FRAME = { X = 0, Y = 0, Width = 4, Height = 4 } }
    tween = { path = "sprite.ALPHA", to = 0, duration = "2 ticks", ease = "LINEAR" }
    [[rule]]
    on = "start"
    do = { spawn = "ball", let = { "health.POINTS" = 5 } }
    [[rule]]
    on = "go"
    tag = "ball"
    do = [
      { set = "ball.position.Y", to = "ball.HEALTH.points + ball.velocity.x" },
      { set = "ball.bounds.Mode", to = "'BOUNCE'" },
      { tween = "ball.health.Maximum", to = 9, duration = "1 tick" },
      { remove = "VELOCITY", from = "ball" },
    ]
"""


def test_in_prefabs_paths_expressions_and_actions(load):
    game = load(GAME)
    game.step(4)
    world, (ball,) = game.world, game.world.tagged("ball")
    assert world.get(ball, Velocity) == Velocity(60, 2)
    assert world.get(ball, Collider).shape == Circle(4)
    assert (world.get(ball, Health).points, world.get(ball, Health).maximum) == (5, 5)
    assert (world.get(ball, Sprite).frame.width, world.get(ball, Sprite).alpha) == (4, 0)
    assert world.get(ball, Bounds).mode == "wrap"
    assert "Rotation" not in [type(part).__name__ for part in world.components(ball)]
    world.emit("go")
    game.step(3)
    assert world.get(ball, Position).y == 65
    assert (world.get(ball, Bounds).mode, world.get(ball, Health).maximum) == ("bounce", 9)
    assert not world.has(ball, Velocity)


def test_check_accepts_it(write_game):
    assert not main(["check", str(write_game(GAME))])


def test_a_variable_keeps_its_name_beside_a_component(load):
    game = load("""
        [[entity]]
        tags = ["mark"]
        Position = {}
        [[entity]]
        tags = ["hero"]
        let = { health = { points = 8 }, velocity = "first('mark')" }
        Health = { points = 3 }
        Velocity = {}
        [[rule]]
        on = "start"
        tag = "hero"
        do = { set = "hero.velocity.x", to = "hero.health.points * hero.Health.points" }
    """)
    game.step()
    assert game.world.get(1, Position).x == 24


SCRIPT = """
    from enum import Enum
    from ecsgame import component

    class Mood(Enum):
        CALM = "calm"

    @component
    class Mass:
        m: float = 0
        M: float = 0
        mood: Mood | None = None

    @component
    class MASS: ...
"""


def test_an_exact_name_wins_and_an_enum_is_a_choice(load):
    world = load('[[entity]]\nMass = { m = 1, M = 2, Mood = "Calm" }', script=SCRIPT).world
    (mass,) = world.components(1)
    assert (mass.m, mass.M, mass.mood.value) == (1, 2, "calm")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mass = {}", "could be MASS or Mass"),
        ("Velocity = {}\nvelocity = {}", "Velocity is given twice"),
        ("Velocity = { x = 1, X = 2 }", "x is given twice"),
    ],
)
def test_what_is_ambiguous_is_refused(load, text, message):
    with pytest.raises(EcsGameError, match=message):
        load(f"[[entity]]\n{text}", script=SCRIPT)
