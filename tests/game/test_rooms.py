import pickle

import pytest

from ecsgame import App, EcsGameError, Game, Health, Parent, Position, Tags, Vars, boost
from ecsgame.game.recorder import Recorder
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay
from ecsgame.testing import hold, run_until, tap

HOUSE = """
[vars]
keys = 0
deaths = 0
gifts = 0
entered = []

[saved]
volume = 1

[prefab.lamp]
Position = { x = 0, y = -20 }

[prefab.player]
let = { name = "'Ada'" }
Position = { x = 100, y = 100 }
Collider = { circle = 10 }
Steering = { speed = 600 }
Health = { points = 5 }
Children = { prefabs = ["lamp"] }

[prefab.gate]
Collider = { box = [20, 100], sensor = true }

[scene.room]
keep = true
rule = [
  { on = "contact", between = ["player", "key"], do = [
    { despawn = "key" }, { set = "keys", to = "keys + 1" }, { damage = "player" },
  ] },
  { on = "despawn", tag = "player", do = { set = "deaths", to = "deaths + 1" } },
  { on = "scene_enter", do = { set = "entered", to = "entered + [scene]" } },
  { on = "input", input = "key.g", once = true, do = { set = "gifts", to = "gifts + 1" } },
  { on = "input", input = "key.f1", do = { save_slot = 1, label = "In the {scene}" } },
  { on = "input", input = "key.f2", do = { load_slot = 1 } },
  { on = "input", input = "key.i", do = { push = "bag" } },
  { on = "potion", tag = "player", do = { heal = "player", amount = "event.points" } },
]

[scene.yard]
extends = "room"
vars = { weather = "rain" }
entity = [
  { prefab = "player" },
  { tags = ["key"], Position = { x = 200, y = 100 }, Collider = { circle = 5 } },
  { prefab = "gate", Position = { x = 400, y = 100 }, Door = { to = "cave", at = "gate", fade = 0 } },
]

[scene.cave]
extends = "room"
entity = [
  { prefab = "player" },
  { prefab = "gate", Position = { x = 30, y = 300 }, Door = { to = "yard", at = "gate", fade = 0.1 } },
]

[scene.bag]
entity = [{ Text = { text = "{beneath('player').Health.points} {variable_beneath('weather')}" } }]
rule = [{ on = "input", input = "key.e", do = { emit_beneath = "potion", data = { points = 1 } } }]
"""
SETTINGS = 'start = "yard"\nid = "house"'


@pytest.fixture
def house(write_game, tmp_path):
    def start(text=HOUSE, settings=SETTINGS, **files):
        return Game.load(write_game(text, settings, **files), saves=tmp_path / "saves")

    return start


def walk(game, way, to):
    game.input.press(way)
    run_until(game, lambda: game.scene == to, limit=100)
    game.input.release(way)
    game.step(10)


def go_back(game):
    hold(game, "right", ticks=10)
    walk(game, "left", "yard")


def player(game, kind):
    (entity,) = game.world.tagged("player")
    return game.world.get(entity, kind)


def test_a_room_is_as_it_was_left_and_the_player_as_it_left(house):
    game = house()
    walk(game, "right", "cave")
    assert (player(game, Position), player(game, Health).points) == (Position(30, 300), 4)
    (lamp,) = game.world.tagged("lamp")
    assert game.world.get(lamp, Position) == Position(30, 280)
    assert game.world.get(lamp, Parent).entity == game.world.tagged("player")[0]
    go_back(game)
    assert (player(game, Position), player(game, Vars)["name"]) == (Position(400, 100), "Ada")
    assert (game.world.count("key"), game.world.count("lamp")) == (0, 1)
    assert (game.vars["keys"], game.vars["deaths"], game.vars["entered"]) == (1, 0, ["yard", "cave", "yard"])
    game.restart()
    assert game.world.count("key") == 1


def test_a_boost_does_not_travel_for_good(house):
    game = house()
    boost(game.world, game.world.tagged("player")[0], "Health.maximum", times=10, duration=60)
    walk(game, "right", "cave")
    assert player(game, Health).maximum == 5


@pytest.mark.parametrize("way", ["memory", "pickle", "file"])
def test_snapshots_hold_the_kept_rooms(house, way, tmp_path):
    game, other = house(), house()
    walk(game, "right", "cave")
    past = game.snapshot()
    game.save_snapshot(tmp_path / "state")
    go_back(game)
    digest = game.world.digest()
    if way == "file":
        other.load_snapshot(tmp_path / "state")
    else:
        other = game if way == "memory" else other
        other.restore(past if way == "memory" else pickle.loads(pickle.dumps(past)))
    go_back(other)
    assert (other.world.digest(), other.world.count("key")) == (digest, 0)


def test_a_kept_scene_keeps_its_python_listeners():
    app, rang = App(), []

    @app.scene(keep=True)
    def hall(world):
        world.spawn(Tags("cat"), Position(1, 2))
        world.after("5 ticks", lambda: rang.append(world.tick))

    @app.scene
    def garden(world): ...

    game = Game.load(app)
    for scene in ("garden", "hall"):
        game.world.scenes.switch(scene, carry="cat")
        game.step()
        assert game.world.get(game.world.tagged("cat")[0], Position) == Position(1, 2)
    game.step(10)
    assert rang == [5]


def test_a_missing_door_is_named(house):
    game = house()
    game.world.scenes.switch("cave", carry="player", at="gaet")
    with pytest.raises(EcsGameError, match=r"tagged 'gaet'\. Did you mean gate"):
        game.step()


def test_a_pushed_scene_reads_and_changes_the_one_beneath(house):
    game = house()
    hold(game, "right", ticks=12)
    tap(game, "key.i")
    text = "{beneath('player').Health.points} {variable_beneath('weather')}"
    assert game.world.show(text) == "4 rain"
    tap(game, "key.e")
    assert game.world.show(text) == "5 rain"


def saved_in_the_cave(house, **files):
    game = house(**files)
    walk(game, "right", "cave")
    tap(game, "key.g")
    tap(game, "key.f1")
    return game


def test_a_slot_holds_the_whole_game_but_not_the_settings(house):
    saved_in_the_cave(house)
    game = house()
    assert game.world.show("{has_slot(1)} {slot_label(1)} {has_slot(2)}") == "true In the cave false"
    game.vars["volume"] = 0.5
    tap(game, "key.f2")
    assert (game.scene, game.tick, game.vars["keys"], game.vars["volume"]) == ("cave", 2, 1, 0.5)
    assert not game.input.held("key.f1")
    go_back(game)
    assert (game.world.count("key"), player(game, Health).points) == (0, 4)
    game.world.scenes.delete_slot(1)
    game.step()
    assert not house().world.scenes.slots


def test_a_slot_survives_ordinary_edits(house):
    saved_in_the_cave(house)
    edited = HOUSE.replace("keys = 0", "keys = 0\ngems = 7").replace(
        "rule = [\n",
        'rule = [\n{ on = "input", input = "key.h", once = true, do = { set = "gems", to = 8 } },\n',
        1,
    )
    game = house(edited, SETTINGS + '\ntitle = "Renamed"')
    tap(game, "key.f2")
    assert (game.scene, game.vars["gems"]) == ("cave", 7)
    for key in ("key.g", "key.h"):
        tap(game, key)
    assert (game.vars["gifts"], game.vars["gems"]) == (1, 8)


def test_a_scene_whose_map_was_edited_starts_afresh_with_its_player(house, caplog):
    def tmx(name):
        objects = f'<objectgroup name="things"><object id="1" name="{name}" x="5" y="5"/></objectgroup>'
        return (
            f'<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">{objects}</map>'
        )

    text = HOUSE.replace(
        'entity = [\n  { prefab = "player" },\n  { prefab',
        'entity = [{ Tilemap = { file = "cave.tmx" } },\n{ prefab',
    )
    saved_in_the_cave(house, text=text, **{"cave.tmx": tmx("old")})
    game = house(text, **{"cave.tmx": tmx("new")})
    tap(game, "key.f2")
    assert (game.scene, game.world.count("old"), game.world.count("new")) == ("cave", 0, 1)
    assert (player(game, Health).points, player(game, Position), game.vars["keys"]) == (
        4,
        Position(30, 300),
        1,
    )
    assert "cave.tmx has been edited" in caplog.text


def test_a_slot_that_cannot_be_loaded_says_why_and_changes_nothing(house):
    saved_in_the_cave(house)
    game = house(HOUSE.replace("cave", "cellar"))
    with pytest.raises(EcsGameError, match=r"save slot 1: .* the game has no scene 'cave'"):
        tap(game, "key.f2")
    heard = []
    game.world.on("slot_failed", lambda event: heard.append(event.data))
    game.world.scenes.load_slot("other")
    game.step()
    assert (game.scene, heard) == ("yard", [{"slot": "other", "reason": "it is empty."}])


def test_a_recording_replays_with_the_slots_that_it_found(house, tmp_path):
    saved_in_the_cave(house)
    game = house()
    recorder = Recorder(game, tmp_path / "run")
    tap(game, "key.f2")
    go_back(game)
    tap(game, "key.f1")
    recorder.close()
    replay = Replay(read_recording(tmp_path / "run"), game.definition.path)
    while not replay.finished:
        replay.step()
    assert (replay.difference, replay.game.world.digest()) == (None, game.world.digest())


@pytest.mark.parametrize("event", ["enter", "leave"])
def test_a_games_own_plain_event_is_not_taken_for_a_change_of_room(event):
    app, heard = App(), []
    app.on(event)(lambda world, it: heard.append(it.entity))

    @app.scene
    def main(world):
        world.spawn(Tags("player"), Health(1, maximum=9))

    game = Game.load(app)
    (player,) = game.world.tagged("player")
    boost(game.world, player, "Health.points", to=9, duration=1)
    game.world.emit(event, player)
    game.step()
    assert (heard, game.world.get(player, Health).points) == ([player], 9)
