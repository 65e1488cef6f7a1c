"""A mistake in a script exits 2 with a message, whether or not a line of the script is in the traceback."""

import pytest

from ecsgame import Game
from ecsgame.tools.playing import MakersSession

TOUCHING = "entity = [{ count = 2, Position = {}, Collider = { circle = 3, contact = 1 } }]"
START = "from ecsgame import *\n@system\n"
ATTACH = "class A(System):\n def attach(self, world): "
AT_LOAD = {
    "def s(world): pass": "s must take (world, dt)",
    "class A(System):\n def process(self, a, b): pass": "A.process must take (self, dt)",
    "class A(System):\n def attach(self): pass": "A.attach must take (self, world)",
    "class A(System):\n def __init__(self, x): pass": "A.__init__ must take (self)",
}
IN_PLAY = {
    "def s(world, dt): world.after(0.1, lambda e: 1)": "s.<locals>.<lambda>() missing 1",
    "def s(world, dt): world.after(0.1, world.despawn)": "despawn() missing 1",
    ATTACH + "world.on_contact(begin=lambda a, b: 1)": "A.attach.<locals>.<lambda>() missing 1",
}
AT_START = {
    ATTACH + "world.on('start', lambda: 1)": "A.attach.<locals>.<lambda>() takes 0",
    "class A(System):\n priority = 'high'": "bad operand type",
}


@pytest.mark.parametrize(("code", "message"), AT_LOAD.items())
def test_a_systems_parameters_are_checked_at_load(ecsgame, write_game, code, message):
    result = ecsgame("check", write_game("", script=START + code))
    assert (result.status, result.err) == (2, f"demo/game.py:2: TypeError: {message}\n    @system\n")


@pytest.mark.parametrize(
    "code",
    [
        "def s(*arguments): pass",
        "def s(world, dt, extra=1): pass",
        "class A(System):\n def __init__(self, x=1): pass\n @staticmethod\n def process(dt): pass",
    ],
)
def test_any_system_that_can_be_called_is_taken(ecsgame, write_game, code):
    assert ecsgame("run", write_game("", script=START + code), "--headless", "--ticks", 1).status == 0


@pytest.mark.parametrize(("code", "message"), (IN_PLAY | AT_START).items())
def test_what_ecsgame_cannot_use_is_laid_to_the_script(ecsgame, write_game, code, message):
    result = ecsgame("run", write_game(TOUCHING, script=START + code), "--headless")
    assert (result.status, result.err.startswith("demo/game.py: TypeError: ")) == (2, True)
    assert message in result.err


@pytest.mark.parametrize(("code", "message"), IN_PLAY.items())
def test_a_window_shows_it_on_the_error_screen(load, code, message):
    session = MakersSession(load(TOUCHING, script=START + code))
    while not session.paused and session.game.tick < 10:
        session.step()
    assert message in session.errors.message


def test_a_script_may_be_outside_the_games_folder(ecsgame, write_game, tmp_path):
    (tmp_path / "shared.py").write_text(START + "def s(world, dt): 1 / 0")
    result = ecsgame("run", write_game("", "script = '../shared.py'"), "--headless")
    assert (result.status, "shared.py:3: ZeroDivisionError" in result.err) == (2, True)


def test_a_fault_in_a_game_with_no_script_keeps_its_traceback(load, monkeypatch):
    monkeypatch.setattr(Game, "step", lambda: None)
    with pytest.raises(TypeError):
        MakersSession(load("")).step()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"import sys\nsys.exit(0)", "demo/game.py:2: SystemExit"),
        ("x = 1".encode("utf-16"), "game.py looks like UTF-16"),
        ("x = 1".encode("utf-16-le"), "game.py looks like UTF-16"),
    ],
)
def test_a_script_that_does_not_load_fails_the_check(ecsgame, write_game, source, message):
    (write_game("", script="") / "game.py").write_bytes(source)
    result = ecsgame("check", "demo")
    assert (result.status, message in result.err) == (2, True)
