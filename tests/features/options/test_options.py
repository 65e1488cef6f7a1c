import pytest

from ecsgame import App, Game
from ecsgame.testing import tap
from tests.interface import click_on, taps, texts

GAME = """
    [input]
    fire = ["key.f", "pad.x"]
    dash = ["key.shift", "pad.y"]
    [[rule]]
    on = "input"
    input = "key.o"
    do = { push = "options" }
"""


@pytest.fixture
def start(write_game, tmp_path):
    folder = write_game(GAME, 'options = ["fire", "dash"]')
    return lambda: Game.load(folder, saves=tmp_path / "saves")


@pytest.fixture
def game(start):
    game = start()
    tap(game, "key.o")
    return game


def test_options_take_effect_and_are_remembered(game, start):
    taps(game, "left", "down", "left", "left", "down", "left", "left", "left", "down", "confirm")
    click_on(game, "F")
    assert "Press..." in texts(game)
    taps(game, "key.g", "key.escape")
    game.save()
    for each in (game, start()):
        audio = each.audio
        assert (each.scene, audio.volume, audio.music_volume, audio.effects_volume) == (
            "main",
            0.95,
            0.9,
            0.85,
        )
        assert each.input.bindings["fire"] == ("key.g", "pad.x")
        assert each.vars["player_options"]["fullscreen"]


def test_a_control_that_is_taken_is_swapped_and_a_reset_is_remembered(game, start):
    taps(game, *["pad.down"] * 4, "pad.right")
    click_on(game, "X")
    tap(game, "pad.y")
    assert [set(game.input.bindings[it]) for it in ("fire", "dash")] == [
        {"key.f", "pad.y"},
        {"key.shift", "pad.x"},
    ]
    game.save()
    click_on(game, "Reset controls")
    game.save()
    assert game.input.bindings == start().input.bindings
    assert game.input.bindings["fire"] == ("key.f", "pad.x")


@pytest.mark.parametrize("control", ["key.escape", "pad.b"])
def test_esc_or_the_other_device_cancels_and_does_nothing_else(game, control):
    click_on(game, "F")
    tap(game, control)
    assert (game.scene, game.input.bindings["fire"], "F" in texts(game)) == (
        "options",
        ("key.f", "pad.x"),
        True,
    )


def test_a_snapshot_takes_the_bindings_back(start):
    game = start()
    before = game.snapshot()
    tap(game, "key.o")
    click_on(game, "F")
    tap(game, "key.g")
    game.restore(before)
    game.step()
    assert game.input.bindings["fire"] == ("key.f", "pad.x")


def test_nonsense_in_a_save_is_passed_over(start):
    game = start()
    game.vars["player_options"] |= {"volume": 7, "bindings": {"fire": ["key.nope"], "gone": 3}}
    game.step()
    assert (game.audio.volume, game.input.bindings["fire"]) == (1, ("key.f", "pad.x"))


def test_an_app_has_the_screen_too():
    app = App(options=True)

    @app.scene
    def title(world):
        world.scenes.push("options")

    game = Game.load(app)
    game.step(2)
    click_on(game, "Back")
    assert game.scene == "title"
