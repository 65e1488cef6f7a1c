"""Who hears a press and its release, when buttons and other scenes lie over the game."""

import pytest

from ecsgame.systems import MenuSystem
from ecsgame.testing import click, drag, tap

GAME = """
    [vars]
    log = []
    [input]
    use = ["key.f", "mouse.left", "mouse.right"]
    [scene.main]
    entity = [{ Position = { x = 100, y = 50 }, Button = { label = "Shop", focusable = false } }]
    rule = [
      { on = "shop", do = { set = "log", to = "log + ['shop']" } },
      { on = "input", input = "use", do = { set = "log", to = "log + ['pressed']" } },
      { on = "input", input = "use", when = "held", do = { set = "log", to = "log + ['held']" } },
      { on = "input", input = "use", when = "released", do = { set = "log", to = "log + ['released']" } },
      { on = "input", input = "key.p", do = { push = "pause" } },
      { on = "input", input = "key.o", do = { push = "pause", fade = 1 } },
    ]
    [scene.pause]
    rule = [{ on = "input", input = "key.p", do = { pop = true } }]
"""
BUTTON, FIELD = (100, 50), (400, 400)


@pytest.fixture
def game(load):
    return load(GAME)


def edges(game):
    return [word for word in game.vars["log"] if word != "held"]


def through_a_file(game, folder):
    game.save_snapshot(folder / "now.snapshot")
    game.restart()
    game.load_snapshot(folder / "now.snapshot")


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize("pause", ["key.p", "key.o"])
def test_a_key_released_under_another_scene_is_heard_once_on_return(game, pause, stored, tmp_path):
    game.input.press("key.f")
    tap(game, pause)
    game.input.release("key.f")
    game.step(70)
    if stored:
        through_a_file(game, tmp_path)
    assert (game.scene, edges(game)) == ("pause", ["pressed"])
    tap(game, "key.p")
    assert edges(game) == ["pressed", "released"]
    game.step(5)
    assert edges(game) == ["pressed", "released"]


def test_a_key_held_throughout_or_tapped_meanwhile_is_not_heard_as_released(game):
    tap(game, "key.p")
    tap(game, "key.f")
    tap(game, "key.p")
    assert edges(game) == []
    game.input.press("key.f")
    tap(game, "key.p")
    tap(game, "key.p")
    assert edges(game) == ["pressed"]


def test_a_button_consumes_its_clicks_and_no_others(game):
    click(game, *BUTTON)
    click(game, *BUTTON, "mouse.right")
    click(game, *FIELD)
    assert game.vars["log"] == ["shop", "pressed", "held", "released"]


def test_clicks_quicker_than_a_tick_each_go_to_their_own_place(game):
    for place in (BUTTON, BUTTON, FIELD, BUTTON):
        game.input.move_pointer(*place)
        game.input.press("mouse.left")
        game.input.release("mouse.left")
    game.step(6)
    assert edges(game) == ["shop", "shop", "pressed", "released", "shop"]


def test_a_drag_belongs_to_where_it_began(game):
    drag(game, BUTTON, FIELD)
    assert game.vars["log"] == []
    drag(game, FIELD, BUTTON)
    assert edges(game) == ["pressed", "released"]


def test_a_consumed_press_stays_so_in_a_snapshot(game, tmp_path):
    game.input.move_pointer(*BUTTON)
    game.input.press("mouse.left")
    game.step()
    game.save_snapshot(tmp_path / "now.snapshot")
    for _ in range(2):
        game.load_snapshot(tmp_path / "now.snapshot")
        game.step()
        game.input.release("mouse.left")
        game.input.move_pointer(*FIELD)
        game.step(2)
        assert game.vars["log"] == ["shop"]


def test_a_button_let_go_under_another_scene_comes_up_unchosen(game):
    game.input.move_pointer(*BUTTON)
    game.input.press("mouse.left")
    tap(game, "key.p")
    game.input.release("mouse.left")
    tap(game, "key.p")
    assert (game.world.system(MenuSystem).focus.held, game.vars["log"]) == (None, [])
