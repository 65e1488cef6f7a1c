import pytest

from ecsgame import EcsGameError, Position, Sprite
from ecsgame.game.session import Session, Tool
from tests.pictures import RED, picture_from

TICK = 1 / 60 + 1e-9
MOVER = """
[[entity]]
tags = ["box"]
Position = { x = 10, y = 50 }
Velocity = { x = 600 }
Figure = { box = [10, 10], fill = "red" }
"""


def left_edge(session):
    return picture_from(session.render(1.0)).getchannel("R").point(lambda red: red > 90).getbbox()[0]


def tap(session, control):
    session.press(control)
    session.release(control)


def test_frames_lie_between_the_last_two_ticks(game_from):
    session = Session(game_from(MOVER))
    edges = []
    for ticks in (0.5, 0.5, 0.5, 3.2, 0.1):
        session.advance(ticks * TICK)
        edges.append(left_edge(session))
    assert edges == [5, 5, 10, 42, 43]


@pytest.mark.parametrize("ticks", [0, 3])
def test_it_is_over_after_exactly_the_ticks_asked_for(game_from, ticks):
    session = Session(game_from(), ticks=ticks)
    session.advance(5 * TICK)
    assert (session.over, session.game.tick) == (True, ticks)


def test_it_is_over_when_the_game_quits(game_from):
    session = Session(game_from())
    session.game.world.scenes.quit()
    session.advance(TICK)
    assert session.over


@pytest.mark.parametrize("key", ["key.p", "key.pause"])
def test_a_pause_stops_time_and_dims_the_picture(game_from, key):
    session = Session(game_from('background = "red"'))
    tap(session, key)
    session.advance(5 * TICK)
    assert session.game.tick == 0
    assert picture_from(session.render(1.0)).getpixel((1, 1))[0] < 128
    tap(session, key)
    session.advance(TICK)
    assert session.game.tick == 1
    assert picture_from(session.render(1.0)).getpixel((1, 1)) == RED


def test_a_pause_takes_no_new_presses_and_leaves_no_key_stuck(game_from):
    session = Session(game_from())
    session.press("key.left")
    session.advance(TICK)
    tap(session, "key.p")
    session.release("key.left")
    tap(session, "key.space")
    tap(session, "key.p")
    session.advance(TICK)
    assert session.game.input.applied == [("release", "key.left")]


def test_p_and_escape_belong_to_a_game_that_binds_them(game_from):
    session = Session(game_from('[input]\nmenu = ["key.escape"]\npunch = ["key.p"]'))
    tap(session, "key.p")
    tap(session, "key.escape")
    session.advance(TICK)
    assert session.game.input.pressed("menu") and session.game.input.pressed("punch")
    assert not (session.paused or session.over)


def test_escape_otherwise_quits(game_from):
    session = Session(game_from())
    tap(session, "key.escape")
    assert session.over


def test_f5_restarts_and_a_held_key_stays_held(game_from):
    session = Session(game_from(MOVER))
    session.press("key.left")
    session.advance(4.5 * TICK)
    tap(session, "key.f5")
    assert left_edge(session) == 5
    session.advance(TICK)
    assert session.game.input.held("left")
    assert not session.game.input.uses("key.escape")


def test_after_a_restore_the_game_holds_what_the_player_holds(game_from):
    session = Session(game := game_from())
    session.press("key.left")
    session.advance(TICK)
    saved = game.snapshot()
    session.release("key.left")
    session.press("key.right")
    session.advance(TICK)
    game.restore(saved)
    session.jumped()
    session.advance(TICK)
    assert (game.input.held("left"), game.input.held("right")) == (False, True)


@pytest.mark.parametrize(("resize", "size"), [("letterbox", (100, 100)), ("expand", (300, 200))])
def test_only_an_expanding_game_follows_the_window(game_from, resize, size):
    session = Session(game_from(f'resize = "{resize}"'))
    session.offer_room(300, 200)
    session.advance(TICK)
    assert session.game.size == session.game.world.size == size


def test_the_pointer_stays_within_the_picture(game_from):
    session = Session(game_from())
    session.move_pointer(-30, 140)
    session.advance(TICK)
    assert session.game.input.pointer == (0, 100)


class Watcher(Tool):
    def __init__(self):
        self.seen = []

    def before_frame(self, session):
        self.seen.append("frame")

    def before_tick(self, session):
        self.seen.append(("before", session.game.tick))

    def after_tick(self, session):
        self.seen.append(("after", session.game.tick))

    def after_restart(self, session):
        self.seen.append("restart")

    def on_control(self, session, control, down):
        return control == "key.f3"

    def on_error(self, session, error):
        self.seen.append(type(error))
        return True

    def paint(self, session, batch):
        batch.box(5, 5, 10, 10, 0xFF0000FF)


def test_a_tool_sees_frames_ticks_and_restarts_and_may_take_keys(game_from):
    session = Session(game_from(), [tool := Watcher()])
    session.press("key.f3")
    session.advance(TICK)
    assert (session.held, session.game.input.applied) == ({"key.f3"}, [])
    tap(session, "key.f5")
    assert tool.seen == ["frame", ("before", 0), ("after", 1), "restart"]
    assert picture_from(session.render(2.0)).getbbox() == (0, 0, 20, 20)


def test_an_error_ends_the_session_unless_a_tool_takes_it(game_from):
    game = game_from()
    game.world.add_system(lambda world, dt: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Session(game).advance(TICK)
    session = Session(game, [tool := Watcher()])
    session.advance(3 * TICK)
    assert session.paused and tool.seen.count(ZeroDivisionError) == 1


def test_a_tool_still_paints_when_the_game_cannot_be_drawn(game_from):
    game = game_from()
    game.world.spawn(Position(), Sprite("nowhere.png"))
    with pytest.raises(EcsGameError, match="nowhere"):
        Session(game).render(1.0)
    assert picture_from(Session(game, [Watcher()]).render(1.0)).getpixel((5, 5)) == RED


def test_without_live_input_nothing_reaches_the_game(game_from):
    session = Session(game_from('resize = "expand"'))
    session.live_input = False
    tap(session, "key.space")
    session.move_pointer(1, 2)
    session.move_axis("pad.left_x", 1)
    session.offer_room(300, 200)
    session.advance(TICK)
    assert session.game.input.applied == []
