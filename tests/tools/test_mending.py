from itertools import count

import pytest

from ecsgame.tools.playing import MakersSession
from tests.editing import replace_in

SCRIPT = """
from ecsgame import system

@system
def climb(world, dt):
    world.vars["height"] += 1 // (10 - world.tick) * 0 + 1
"""


@pytest.fixture
def start(load):
    def start(script=SCRIPT, **options):
        session = MakersSession(load("vars = { height = 0, lives = 3 }", script=script), **options)
        session.reload._clock = (frame / 10 for frame in count()).__next__
        return session

    return start


def frames(session, number):
    for _ in range(number):
        session.advance(1 / 60)
        session.render(1)


def save(session, old, new, file="game.toml"):
    replace_in(session.game.definition.path.with_name(file), old, new)
    frames(session, 2)


def test_a_save_is_taken_up_and_announced_for_a_while(start):
    session = start("", watch=True)
    save(session, "lives = 3", "lives = 5")
    assert (session.game.vars["lives"], session.reload.notice[:2]) == (5, ("Reloaded game.toml", ""))
    frames(session, 25)
    assert session.reload.notice is None
    save(session, "format = 1", "format = 1\ntick_rate = 30")
    assert session.reload.notice[1] == "Restarted the game, as tick_rate was edited."


def test_without_watch_a_save_is_left_alone(start):
    session = start("")
    save(session, "lives = 3", "lives = 5")
    assert session.game.vars["lives"] == 3


def test_a_broken_save_stays_on_screen_while_the_game_runs(start, capsys):
    session = start("", watch=True)
    save(session, "vars", "varz")
    frames(session, 98)
    assert "demo/game.toml:1: varz: no such section" in session.reload.notice[1]
    assert capsys.readouterr().err.count("varz") == 1
    assert (session.game.tick, session.errors.failed) == (100, False)


def test_an_exception_pauses_until_a_fix_is_saved(start, capsys):
    session = start()
    frames(session, 15)
    for control in ("key.p", "key.f3", "key.f8"):
        session.press(control)
    frames(session, 3)
    assert (session.game.tick, session.errors.failed) == (10, True)
    assert capsys.readouterr().err == session.errors.message + "\n"
    assert session.errors.message.startswith("demo/game.py:6: ZeroDivisionError")
    save(session, "1 // (10 - world.tick) * 0 + 1", "100", "game.py")
    assert (session.game.vars["height"], session.errors.message, session.errors.failed) == (109, None, False)


def test_f5_restarts_from_an_error_and_escape_quits(start):
    session = start()
    frames(session, 15)
    session.press("key.f5")
    frames(session, 2)
    assert (session.game.vars["height"], session.errors.message) == (2, None)
    frames(session, 15)
    session.press("key.escape")
    assert session.over and session.errors.failed


def test_an_error_can_be_rewound_from(start):
    session = start(debug=True)
    frames(session, 15)
    session.press("key.f7")
    frames(session, 2)
    assert (session.game.tick, session.errors.message) == (8, None)


def test_a_run_of_so_many_ticks_still_ends(start):
    session = start(ticks=20)
    frames(session, 21)
    assert session.over and session.errors.failed


def test_a_fault_that_is_not_the_games_is_not_hidden(start):
    session = start("")
    session.game.world.add_system(lambda world, dt: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        frames(session, 1)


DRAWING = """
from ecsgame import draw

@draw
def horizon(world, canvas):
    canvas.line((0, 0), (9, 9), colour="red")
"""


def test_a_mistake_in_a_draw_function_is_told_once_with_its_line_until_it_is_mended(start, capsys):
    session = start(DRAWING, watch=True)
    frames(session, 3)
    assert session.errors.message.startswith("demo/game.py:6: TypeError")
    replace_in(session.game.definition.path.with_name("game.py"), "colour", "color")
    session.render(1)
    assert 'colour="red"' in session.errors.message
    frames(session, 3)
    assert (session.errors.message, capsys.readouterr().err.count("TypeError")) == (None, 1)
