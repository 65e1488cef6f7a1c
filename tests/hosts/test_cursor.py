from unittest.mock import Mock

import pytest

from ecsgame import EcsGameError
from ecsgame.game.frames import GameProgram
from ecsgame.game.session import Session
from tests.pictures import picture_from


def playing(game):
    screen = Mock(size=(100, 100), natural_scale=1.0)
    program = GameProgram(Session(game), screen, Mock(play=Mock(return_value=[])))
    program.move_pointer(30, 60)

    def frame():
        """Whether the system's cursor shows, and what is drawn."""
        program.frame(1 / 30)
        return screen.show_cursor.call_args.args[0], picture_from(screen.show.call_args.args[0]).getbbox()

    return program, frame


def test_an_image_takes_the_cursors_place_but_is_in_no_screenshot(game_from, image_file):
    game = game_from(f'cursor = "{image_file("red", cell=10)}"')
    _, frame = playing(game)
    assert frame() == (False, (25, 55, 35, 65))
    assert game.screenshot().getbbox() is None
    game.input.cursor = True
    assert frame() == (True, None)


def test_a_rule_hides_it_and_a_pause_shows_it(game_from):
    program, frame = playing(game_from('[[rule]]\non = "start"\ndo = { set_cursor = false }'))
    assert frame() == (False, None)
    program.press("key.pause")
    assert frame()[0] is True


def test_a_missing_image_is_refused_at_load(game_from):
    with pytest.raises(EcsGameError, match=r"cursor.*no file 'sight.png'"):
        game_from('cursor = "sight.png"')
