import pytest

from ecsgame import Position, Text
from ecsgame.game.session import Session
from ecsgame.testing import click, tap
from tests.interface import click_on, taps, texts

FORM = """
    vars = { level = "Easy", year = 1, open = true, heard = [] }
    [[entity]]
    Panel.items = [
      { selector = "level", options = ["Easy", "Hard", "Mad"], dropdown = true, enabled = "open" },
      { button = "Buy" },
      { selector = "year", options = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], dropdown = true },
    ]
    [[rule]]
    on = "buy"
    do = { set = "heard", to = "heard + ['buy']" }
    [[rule]]
    on = "input"
    input = "jump"
    do = { set = "heard", to = "heard + ['jump']" }
"""


@pytest.mark.parametrize(
    ("down", "confirm", "back"), [("key.down", "key.space", "key.escape"), ("pad.down", "pad.a", "pad.b")]
)
def test_keys_and_gamepads_open_choose_and_cancel(load, down, confirm, back):
    game = load(FORM)
    game.step()
    assert "Mad" not in texts(game)
    taps(game, confirm, down)
    assert ("Mad" in texts(game), game.vars["level"]) == (True, "Easy")
    taps(game, confirm)
    assert ("Mad" in texts(game), game.vars["level"]) == (False, "Hard")
    taps(game, confirm, down, back)
    assert ("Mad" in texts(game), game.vars["level"], game.vars["heard"]) == (False, "Hard", [])


def test_a_click_chooses_or_closes_and_reaches_nothing_beneath(load):
    game = load(FORM)
    game.step()
    click_on(game, "Easy")
    click_on(game, "Hard")
    assert (game.vars["level"], game.vars["heard"], "Mad" in texts(game)) == ("Hard", [], False)
    click_on(game, "Hard")
    click(game, 5, 5)
    assert (game.vars["level"], "Mad" in texts(game)) == ("Hard", False)


def test_a_long_list_scrolls_within_the_view_and_is_in_snapshots(load):
    game = load(FORM)
    game.step()
    taps(game, "key.up", "key.enter")
    assert "12" not in texts(game)
    assert all(0 < it.y < game.size[1] for _, (it, _) in game.world.query(Position, Text))
    game.input.move_pointer(0, 0)
    taps(game, *["mouse.wheel_down"] * 12)
    assert ("12" in texts(game), "2" in texts(game)) == (True, False)
    taps(game, "key.escape", "key.enter", "key.up")
    snapshot = game.snapshot()
    tap(game, "key.escape")
    game.restore(snapshot)
    tap(game, "key.enter")
    assert game.vars["year"] == 12


def test_escape_closes_the_list_before_the_game_and_so_does_disabling(load):
    game = load(FORM)
    session = Session(game)
    game.step()
    tap(game, "key.enter")
    session.press("key.escape")
    game.step(2)
    assert (session.over, "Mad" in texts(game)) == (False, False)
    tap(game, "key.enter")
    game.vars["open"] = False
    game.step()
    assert "Mad" not in texts(game)
    session.press("key.escape")
    assert session.over
