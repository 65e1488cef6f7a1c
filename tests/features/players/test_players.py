import pytest

from ecsgame import App, EcsGameError, Game, Options, PlayerInput, Position, Steering, Velocity, World
from ecsgame.core.input import Input
from ecsgame.game.recorder import Recorder
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay
from ecsgame.game.session import Session

GAME = """
[game]
format = 1
options = ["player1.fire", "player2.fire"]
[vars]
heard = []
[input]
fire = ["key.space", "key.enter", "pad.a"]
[input.Player2]
fire = "key.enter"
left = ["key.left", "pad.x"]
[prefab.ship]
Position = {}
Steering = { speed = 60 }
[[entity]]
prefab = "ship"
PlayerInput = { player = 1 }
[[entity]]
prefab = "ship"
PlayerInput = { player = 2 }
[[rule]]
on = "input"
input = "fire"
tag = "ship"
do = [{ rumble = 0.5, duration = "6 ticks", pad = "ship.PlayerInput.player" }]
[[rule]]
on = "pad_connected"
do = { set = "heard", to = "heard + [event.pad]" }
[[rule]]
on = "pad_disconnected"
do = { set = "heard", to = "heard + [-event.pad]" }
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.toml").write_text(GAME)
    return Game.load(tmp_path / "game.toml")


def empty(world):
    pass


def fed(given, **events):
    for method, names in events.items():
        for name in names.split():
            getattr(given, method)(name)
    given.advance()
    return given


def test_pad_is_down_while_any_gamepads_button_is():
    given = fed(Input(), press="pad2.a")
    assert [given.pressed(name) for name in ("pad.a", "pad2.a", "pad1.a", "jump")] == [
        True,
        True,
        False,
        True,
    ]
    fed(given, press="pad1.a", release="pad2.a")
    assert given.held("pad.a") and given.released("pad2.a") and not given.released("pad.a")
    assert fed(given, release="pad1.a").released("pad.a")


@pytest.mark.parametrize("name", ["pad.a", "pad2.a"])
def test_a_consumed_press_is_hidden_under_both_its_names(name):
    given = fed(Input(), press="pad2.a")
    given.consume(name)
    assert not any(given.held(it) for it in ("pad.a", "pad2.a"))
    assert not any(fed(given, release="pad2.a").released(it) for it in ("pad.a", "pad2.a"))
    assert fed(given, press="pad2.a").pressed("pad.a")


def test_a_stick_steers_only_its_own_players_entity():
    world = World()
    ships = [world.spawn(Position(), Steering(100), PlayerInput(number)) for number in (1, 2, 3)]
    world.input.move_axis("pad3.left_x", -0.6)
    world.input.press("key.d")
    world.step()
    assert [world.get(ship, Velocity).x for ship in ships] == pytest.approx([100, 0, -50])


@pytest.mark.parametrize(
    ("control", "action", "players"),
    [
        ("key.space", "fire", [1]),
        ("key.enter", "fire", [2]),
        ("pad2.a", "fire", [2]),
        ("key.a", "left", [1]),
        ("key.left", "left", [2]),
        ("pad2.x", "left", [2]),
        ("pad1.x", "left", []),
        ("pad2.left", "left", []),
        ("pad3.left", "left", [3]),
    ],
)
def test_whose_a_control_is(game, control, action, players):
    fed(game.input, press=control)
    assert [number for number in range(1, 9) if game.input.player(number).held(action)] == players


def test_python_binds_a_players_action_at_the_start_and_in_play():
    app = App(input={"player2": {"jump": "key.k"}})
    app.scene(empty)
    given = fed(Game.load(app).input, press="key.k")
    assert given.player(2).held("jump") and not given.player(1).held("jump")
    given.bind("player2.jump", "key.m")
    assert not given.player(2).held("jump")


def test_an_input_rule_runs_for_the_player_who_pressed_and_shakes_their_pad(game):
    session = Session(game)
    for pad in (1, 2):
        session.connect_pad(pad)
    session.press("pad2.a")
    session.step()
    assert (session.take_rumbles(), session.take_rumbles()) == ([(2, 0.5, 0.5, 0.1)], [])


def test_pads_come_and_go_and_a_restore_is_told_what_is_plugged_in(game, tmp_path):
    session = Session(game)
    session.connect_pad(1)
    session.step()
    game.save_snapshot(tmp_path / "one.json")
    session.disconnect_pad(1)
    session.connect_pad(2)
    session.step()
    assert game.vars["heard"] == [1, -1, 2]
    game.load_snapshot(tmp_path / "one.json")
    assert game.input.pads == (1,)
    session.jumped()
    game.step(2)
    assert (game.vars["heard"], game.input.pads) == ([1, -1, 2], (2,))


def test_a_recording_holds_every_player(game, tmp_path):
    recorder = Recorder(game, tmp_path / "run.jsonl")
    game.input.connect_pad(2)
    game.input.move_axis("pad2.left_y", 1)
    game.input.press("pad1.right")
    game.step(30)
    game.input.disconnect_pad(2)
    game.step(30)
    recorder.close()
    replay = Replay(read_recording(tmp_path / "run.jsonl"), tmp_path / "game.toml")
    while not replay.finished:
        replay.step()
    places = [replay.game.world.get(ship, Position) for ship in replay.game.world.tagged("ship")]
    assert [(round(it.x), round(it.y)) for it in places] == [(60, 0), (0, 30)]
    assert (replay.difference, replay.game.vars["heard"]) == (None, [2, -2])


def test_rebinding_a_players_button_leaves_the_others_alone(game):
    game.world.scenes.push("options")
    game.step(2)
    ((_, (options,)),) = game.world.query(Options)
    options.rebinding = ("player2.fire", True)
    game.input.press("pad1.y")
    game.step(2)
    assert [game.input.bindings[f"player{number}.fire"] for number in (1, 2)] == [
        ("key.space", "pad1.a"),
        ("key.enter", "pad2.y"),
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("input.Player2", "input.player9", "players are numbered from 1 to 8"),
        ("input.Player2", "input.players", "named like \\[input.player2]"),
        ('"pad.x"', '"pad0.x"', "gamepads are numbered from 1 to 8"),
        ("player = 2", "player = 0", "players are numbered from 1 to 8"),
        ('input = "fire"', 'input = "player2.fier"', "Did you mean player2.fire"),
    ],
)
def test_a_mistake_is_explained(tmp_path, right, wrong, message):
    (tmp_path / "game.toml").write_text(GAME.replace(right, wrong))
    with pytest.raises(EcsGameError, match=message):
        Game.load(tmp_path / "game.toml")
