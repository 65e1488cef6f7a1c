"""A host with no pyglet in it plays a game."""

import subprocess
import sys
from unittest.mock import Mock

import pytest

from ecsgame import EcsGameError, set_fullscreen
from ecsgame.game.frames import GameProgram
from ecsgame.game.session import Session


def test_a_host_that_calls_once_a_frame_plays_the_game(load):
    game = load("vars.ends = 0\nrule = [{ on = 'end', do = { set = 'ends', to = 1 } }]", "size = [100, 50]")
    screen, sound = Mock(size=(400, 400), natural_scale=1.0), Mock(play=Mock(return_value=[]))
    program = GameProgram(Session(game), screen, sound)
    program.move_pointer(200, 200)
    program.press("key.left")
    program.press("key.f11")
    for _ in range(4):
        program.frame(1 / 30)
    assert (game.tick, game.input.pointer, game.input.held("left")) == (8, (50, 25), True)
    assert [it.call_count for it in (screen.show, sound.play, screen.toggle_fullscreen)] == [4, 4, 1]
    program.leave()
    assert game.vars["ends"] == 1


def test_what_a_host_calls_never_loads_pyglet():
    code = "import sys, ecsgame.game.frames; print('pyglet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("settings", ["", "options = true"])
def test_rules_and_code_switch_to_and_from_fullscreen(load, settings):
    game = load("rule = [{ on = 'input', input = 'key.f', do = { set_fullscreen = 'toggle' } }]", settings)
    screen = Mock(size=(400, 400), natural_scale=1.0)
    program = GameProgram(Session(game), screen, Mock(play=Mock(return_value=[])))
    steps = [
        (lambda: set_fullscreen(game.world, True), True, 1),
        (lambda: set_fullscreen(game.world, True), True, 1),
        (lambda: program.press("key.f"), False, 2),
        (lambda: program.press("key.f11"), True, 3),
        (lambda: set_fullscreen(game.world, False), False, 4),
    ]
    for act, fullscreen, switches in steps:
        act()
        program.frame(1 / 30)
        assert (program.fullscreen, screen.toggle_fullscreen.call_count) == (fullscreen, switches)
        assert not settings or game.vars["player_options"]["fullscreen"] == fullscreen
    with pytest.raises(EcsGameError, match="toggle"):
        set_fullscreen(game.world, "off")
