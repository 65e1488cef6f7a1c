"""A host with no pyglet in it plays a game."""

import subprocess
import sys
from unittest.mock import Mock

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
