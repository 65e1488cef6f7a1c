from random import Random

import pytest

from ecsgame import Game, Position
from ecsgame.game.recorder import Recorder
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay
from ecsgame.tools.outlines import BODY, CONTACT, OBSTACLE, SENSOR
from ecsgame.tools.picking import entity_at
from ecsgame.tools.playing import MakersSession, ReplaySession
from ecsgame.tools.readouts import entity_rows, pair_rows, summary_rows
from tests.arena import CONTROLS, state_of, write_arena
from tests.pictures import colors_in, picture_from

SCENE = """
vars = { score = 7 }
entity = [
  { tags = "floor", Position = { x = 400, y = 400 }, Collider = { box = [200, 40] } },
  { tags = "ball", Position = { x = 400, y = 361 }, Collider = { circle = 20, category = 6 }, Body = {} },
  { tags = "beam", Position = { x = 600, y = 200 }, Collider = { box = [100, 4], sensor = true },
    Rotation = { angle = 45 } },
  { tags = "label", Position = { x = 300, y = 100 }, Text = { text = "Hi" }, Hud = {} },
  { tags = "star", Position = { x = 300, y = 250 }, Sprite = { image = "star.png" }, Velocity = { x = 60 },
    Collider = { box = [20, 20], sensor = true } },
]
"""


def tap(session, control):
    session.press(control)
    session.release(control)


def click(session, x, y, button="mouse.left"):
    session.move_pointer(x, y)
    tap(session, button)


def frames(session, count):
    for _ in range(count):
        session.advance(1 / 60)


def rgb(color):
    return (color & 255, color >> 8 & 255, color >> 16 & 255)


@pytest.fixture
def session(load):
    return MakersSession(load(SCENE), debug=True)


def test_f3_shows_colliders_and_contacts(load):
    session = MakersSession(load(SCENE))
    frames(session, 2)
    wanted = {rgb(color) for color in (OBSTACLE, BODY, SENSOR, CONTACT)}
    assert not wanted & colors_in(picture_from(session.render(2)))
    tap(session, "key.f3")
    assert wanted <= colors_in(picture_from(session.render(2)))


def test_a_hidden_overlay_leaves_its_keys_to_the_game_and_keeps_nothing(load):
    session = MakersSession(load(SCENE))
    session.press("key.f6")
    frames(session, 3)
    assert session.game.input.held("key.f6")
    assert (session.overlay.history.used, session.game.world.timings) == (0, None)


def test_pause_and_step(session):
    frames(session, 3)
    tap(session, "key.f6")
    frames(session, 3)
    tap(session, "key.f8")
    frames(session, 3)
    assert session.game.tick == 4
    tap(session, "key.f6")
    frames(session, 1)
    assert session.game.tick == 5


def test_holding_f7_rewinds_and_letting_go_plays_on(session):
    frames(session, 40)
    session.press("key.f7")
    frames(session, 5)
    assert session.game.tick == 35
    assert session.game.world.get(5, Position).x == pytest.approx(335)
    session.release("key.f7")
    frames(session, 2)
    assert session.game.tick == 37


def test_a_game_that_cannot_be_copied_plays_on_and_says_so(session):
    session.game.vars["steps"] = (step for step in range(3))
    frames(session, 3)
    assert session.game.tick == 3
    assert "No rewind: a generator cannot be copied" in session.overlay._summary(session)[-1].label


@pytest.mark.parametrize(
    ("point", "entity"),
    [((310, 400), 1), ((400, 378), 2), ((630, 230), 3), ((640, 200), None), ((305, 100), 4), ((310, 255), 5)],
)
def test_picking_goes_by_shape(session, point, entity):
    assert entity_at(session.game.world, point) == entity


def test_picking_looks_through_the_camera_but_not_for_the_hud(session):
    world = session.game.world
    world.view.left, world.view.top, world.view.zoom = 350, 340, 2
    assert [entity_at(world, point) for point in ((100, 30), (300, 100), (200, 120))] == [2, 4, 1]


def test_clicks_choose_two_entities_and_empty_space_clears_them(session):
    click(session, 400, 360)
    click(session, 600, 200, "mouse.right")
    assert (session.overlay.first, session.overlay.second) == (2, 3)
    session.game.world.despawn(2)
    session.render(1)
    click(session, 10, 500)
    assert (session.overlay.first, session.overlay.second) == (None, None)


@pytest.mark.parametrize("button", ["mouse.left", "mouse.right"])
def test_the_game_gets_clicks_only_while_the_overlay_is_hidden(session, button):
    heard = []
    for _ in range(2):
        click(session, 400, 360, button)
        session.step()
        heard.append((session.game.input.pressed(button), session.game.input.released(button)))
        tap(session, "key.f3")
    assert heard == [(False, False), (True, True)]


def test_the_wheel_scrolls_an_entitys_card_within_its_ends(session):
    def second_line(control, turns):
        for _ in range(turns):
            tap(session, control)
        return session.overlay._scrolled(session.game.world, 2)[1].label

    click(session, 400, 360)
    assert second_line("mouse.wheel_down", 50) == "Rotation"
    assert second_line("mouse.wheel_up", 4) == "Position"


def test_the_readouts(session):
    frames(session, 1)
    game, world = session.game, session.game.world
    summary = {row.label: row.value for row in summary_rows(game, "", session.overlay.timings)}
    assert summary.items() >= {"Tick 1": "main", "Entities": "5", "ball": "1", "score": "7"}.items()
    assert session.overlay.timings["CollisionSystem"] > 0
    ball = {row.label: row.value for row in entity_rows(world, 2, 0)}
    assert ball.items() >= {"Entity 2": "ball", "shape": "circle 20", "category": "0x6"}.items()
    assert "2 is not pushed by 3: 3 is a sensor." in [row.label for row in pair_rows(world, 2, 3, 0)]


def test_wrong_values_do_not_break_the_overlay(session):
    click(session, 400, 360)
    click(session, 600, 200, "mouse.right")
    session.game.world.get(2, Position).x = float("nan")
    session.render(1)
    click(session, 310, 400)
    assert (session.overlay.first, session.errors.message) == (1, None)


@pytest.mark.compiled_only
def test_looking_and_rewinding_leave_a_recording_true(write_game, tmp_path):
    game, chance = Game.load(write_arena(write_game)), Random(3)
    recorder, session = Recorder(game, tmp_path / "run"), MakersSession(game, debug=True)
    for _ in range(500):
        control = chance.choice(
            [*CONTROLS, "key.f7", "key.f8", "key.f6", "key.f6", "mouse.left", "mouse.right"]
        )
        if chance.random() < (0.1 if control not in session.held else 0.9):
            session.move_pointer(chance.uniform(0, 300), chance.uniform(150, 200))
            (session.release if control in session.held else session.press)(control)
        session.advance(1 / 60)
        session.render(1)
    recorder.close()
    recording = read_recording(tmp_path / "run")
    replay = ReplaySession(Replay(recording, recording.find_game()))
    while not replay.over:
        tap(replay, "key.space")
        replay.advance(1 / 60)
    assert any(entry[0] == "rewind" for entry in recording.entries)
    assert (replay.replay.difference, state_of(replay.game)) == (None, state_of(game))
