"""An edit reaches what play has already worked out from the old value."""

import pytest

from ecsgame import Collider, Vars


@pytest.fixture
def after_edit(play):
    """Edits an entity ten ticks into play, and goes on for a second."""

    def run(components, old, new):
        entity = f"[[entity]]\ntags = 'it'\nPosition = {{ y = 7 }}\n{components}"
        editor = play(f"vars = {{ pace = 100 }}\nprefab.dot = {{}}\n{entity}")
        editor.game.step(10)
        assert editor.edit(old, new) is None
        editor.game.step(60)
        return editor

    return run


@pytest.mark.parametrize(
    ("fields", "old", "new", "place"),
    [
        ("to = 50", "50", "80", (80, 7)),
        ("by = 50", "50", "80", (80, 7)),
        ("to = 50", "to = 50", "by = 80", (80, 7)),
        ("start = 10, by = 50", "start = 10", "start = 20", (70, 7)),
        ("start = 0, by = 50", "Position.x", "Position.y", (pytest.approx(50 / 6), 50)),
    ],
)
def test_a_tween(after_edit, fields, old, new, place):
    position = after_edit(f"Tween = {{ path = 'Position.x', {fields} }}", old, new).part("it", "Position")
    assert (position.x, position.y) == place


@pytest.mark.parametrize(("every", "edited"), [("100", "every"), ("'pace'", "pace")])
def test_a_spawner(after_edit, every, edited):
    editor = after_edit(
        f"Spawner = {{ prefab = 'dot', every = {every} }}", f"{edited} = 100", f"{edited} = 0.3"
    )
    assert editor.game.world.count("dot") == 3


@pytest.mark.parametrize(
    ("fields", "old", "new", "place"),
    [
        ("wait = 99", "wait = 99", "wait = 98", (0, 7)),
        ("mode = 'once'", "[5, 0]", "[9, 0]", (9, 7)),
        ("wait = 99, speed = 10", "y = 7", "y = 8", (5, 8)),
    ],
)
def test_a_patrol(after_edit, fields, old, new, place):
    position = after_edit(f"Patrol = {{ path = [[5, 0]], {fields} }}", old, new).part("it", "Position")
    assert (position.x, position.y) == pytest.approx(place)


def test_a_burst(after_edit):
    editor = after_edit("Emitter = { burst = 2, lifetime = 9 }", "burst = 2", "burst = 5")
    world = editor.game.world
    (cloud,) = [it for it in world.components(editor.part("it", "Emitter").cloud) if hasattr(it, "count")]
    assert cloud.count == 7


def test_an_animation_that_has_finished(after_edit):
    animation = "Animation = { sheet = 'coin.png', grid = [24, 24], fps = 600, loop = false }"
    assert not after_edit(animation, "false", "true").part("it", "Animation").finished


def test_the_maximum_that_health_took_from_its_points(after_edit):
    assert after_edit("Health = { points = 'pace' }", "100", "200").part("it", "Health").maximum == 200


def test_a_spawn_keeps_its_own_let(play):
    editor = play("""
        [prefab.rock]
        let = { size = 3, hits = 0 }
        Collider = { circle = "size" }
        [[rule]]
        on = "start"
        do = [
          { spawn = "rock", let = { size = 1 } },
          { spawn = "rock" },
          { set = "tagged('rock').hits", to = 5 },
        ]
    """)
    editor.edit("size = 3", "size = 4")
    editor.edit("size = 4, hits = 0", "size = 6, hits = 2")
    rocks = [
        (own["size"], own["hits"], it.shape.radius)
        for _, (own, it) in editor.game.world.query(Vars, Collider)
    ]
    assert rocks == [(1, 2, 1), (6, 2, 6)]


def test_a_game_is_edited_and_saved_to_a_slot_with_its_options_screen_open(play):
    editor = play("vars = { pace = 100 }", "options = true")
    game = editor.game
    game.world.scenes.push("options")
    game.step()
    assert editor.edit("100", "200") is None
    game.world.scenes.save_slot(1)
    game.world.scenes.load_slot(1)
    game.step()
    assert (game.scene, game.vars["pace"]) == ("options", 200)
