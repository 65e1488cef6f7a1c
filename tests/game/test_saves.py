import json
import os
import subprocess
import sys

import pytest

from ecsgame import EcsGameError, Game, boost
from ecsgame.errors import NotFoundError

GAME = "[saved]\nbest = 0\nname = 'nobody'"


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def start(write_game, saves):
    return lambda title="Demo": Game.load(write_game(GAME, f"title = '{title}'"), saves=saves)


def put(saves, content):
    saves.mkdir()
    (saves / "game-demo.json").write_bytes(content)


def test_saved_variables_come_back_and_unknown_ones_are_kept(start, saves):
    put(saves, b'\xef\xbb\xbf{"format": 1,\r\n "vars": {"best": 3, "retired": true}}')
    game = start()
    game.vars["best"] += 1
    game.step(60)
    assert start().vars["best"] == 4
    stored = json.loads(next(saves.glob("titled-demo_*.json")).read_text())
    assert stored == {
        "format": 2,
        "vars": {"best": 4, "name": "nobody", "retired": True},
        "defaults": {"best": 0, "name": "nobody"},
        "place": str(game.definition.path.resolve()),
        "names": ["best", "name"],
    }


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"format": 1, "va',
        b"[]",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"format": 1, "vars": {"best": "9"}}',
        b'{"format": 1, "vars": {"best": NaN}}',
    ],
    ids=range(7),
)
def test_a_damaged_file_is_set_aside_with_a_message(start, saves, caplog, content):
    put(saves, content)
    (saves / "game-demo.damaged-1.json").write_text("earlier")
    game = start()
    assert game.vars["best"] == 0
    assert "set aside as game-demo.damaged-2.json" in caplog.text
    assert (saves / "game-demo.damaged-2.json").read_bytes() == content


@pytest.mark.parametrize("value", ["none", None, [1, None], {"a": {"b": 1}}])
def test_any_sort_of_value_that_is_written_comes_back(start, caplog, value):
    game = start()
    game.vars.update(best=value, name="Ada")
    game.save()
    again = start()
    again.vars["name"] += "!"
    again.save()
    assert (dict(start().vars), caplog.text) == ({"best": value, "name": "Ada!"}, "")


@pytest.mark.parametrize("value", [{1: 2}, [{"a": {(1, 2): 3}}]])
def test_keys_that_would_not_come_back_are_refused(start, value):
    game = start()
    game.vars["best"] = value
    with pytest.raises(EcsGameError, match="best cannot be saved: the keys"):
        game.save()


def test_declaring_one_as_another_sort_keeps_the_others(start, saves):
    put(saves, b'{"format": 1, "vars": {"best": [3], "name": "Ada"}}')
    assert [dict(start().vars) for _ in range(2)] == [{"best": 0, "name": "Ada"}] * 2


def test_titles_that_differ_have_their_own_saves(start):
    titles = ["Space War", "Space War!", "Space War?", "Space-War", "!", "?", "a" * 50, "a" * 51]
    for title in titles:
        game = start(title)
        game.vars["name"] = title
        game.save()
    assert [start(title).vars["name"] for title in titles] == titles


def test_a_newer_file_is_left_alone(start, saves, caplog):
    put(saves, b'{"format": 3}')
    game = start()
    game.vars["best"] = 1
    game.save()
    assert ((saves / "game-demo.json").read_bytes(), "newer ecsgame" in caplog.text) == (
        b'{"format": 3}',
        True,
    )


def test_a_save_too_large_to_read_back_does_not_replace_the_old_one(start, saves, monkeypatch):
    monkeypatch.setattr("ecsgame.game.saves.LARGEST_SAVE", 100)
    put(saves, b'{"format": 1, "vars": {"best": 3}}')
    game = start()
    game.vars["name"] = "x" * 100
    with pytest.raises(EcsGameError, match="past the limit"):
        game.save()
    assert start().vars["best"] == 3


def test_a_title_cannot_lead_out_of_the_folder(start, saves):
    game = start("../../a b")
    game.vars["best"] = 1
    game.save()
    assert [path.name.rpartition("_")[0] for path in saves.iterdir()] == ["titled-a-b_bd18bb04"]


@pytest.mark.compiled_only
def test_a_game_with_no_script_writes_only_its_save_and_starts_nothing(write_game, saves, tmp_path):
    text = """
        saved.best = "../x"
        entity = [{ Text = { text = "{best}" } }]
        rule = [{ on = "start", do = { set = "best", to = "'__import__(\\"os\\").system(\\"true\\")'" } }]
    """
    code = """if True:
        import os, sys
        from ecsgame import Game
        def watch(event, details):
            writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
            if writes or event.startswith(("os.", "subprocess.", "socket.")) and event not in READS:
                print(event, details[0])
        READS = ("os.listdir", "os.scandir")
        sys.addaudithook(watch)
        Game.load(sys.argv[1], saves=sys.argv[2]).step(60)
    """
    folder = write_game(text, f"title = '{tmp_path}/../escape'")
    seen = subprocess.check_output([sys.executable, "-B", "-c", code, folder, saves], text=True).splitlines()
    assert [line for line in seen if not line.partition(" ")[2].startswith(str(saves))] == []
    assert "__import__" in next(saves.iterdir()).read_text()


def test_a_folder_that_cannot_be_written_does_not_stop_the_game(start, saves, caplog):
    saves.write_text("in the way")
    game = start()
    game.vars["best"] = 1
    game.step(120)
    assert caplog.text.count("will be tried again") == 1


def test_dying_during_a_save_leaves_the_old_one_whole(start, saves, write_game):
    put(saves, b'{"format": 1, "vars": {"best": 3}}')
    code = """if True:
        import os, sys, ecsgame
        game = ecsgame.Game.load(sys.argv[1], saves=sys.argv[2])
        game.vars["best"] = 4
        os.fsync = lambda descriptor: os._exit(9)
        game.save()
    """
    assert subprocess.run([sys.executable, "-c", code, write_game(GAME), saves]).returncode == 9
    game = start()
    assert game.vars["best"] == 3
    game.vars["best"] = 5
    game.save()
    assert start().vars["best"] == 5


def test_a_headless_run_leaves_real_saves_alone(write_game, tmp_path):
    folder = write_game("rule = [{ on = 'start', do = { set = 'best', to = 9 } }]\n" + GAME)
    home = tmp_path / "home"
    environment = os.environ | {"HOME": str(home), "XDG_DATA_HOME": str(home)}
    subprocess.run(
        [sys.executable, "-m", "ecsgame", "run", folder, "--headless"], env=environment, check=True
    )
    assert not home.exists()


BOOSTED = """
    saved.power = 1
    scene.shop = {}
    rule = [{ on = "timer", after = 0.1, do = { boost = "power", times = 10, duration = 60 } }]
"""


def test_a_boost_is_never_saved(write_game, saves):
    folder = write_game(BOOSTED)
    game = Game.load(folder, saves=saves)
    game.step(120)
    assert (game.vars["power"], Game.load(folder, saves=saves).vars["power"]) == (10, 1)
    game.vars["power"] += 10
    game.save()
    assert Game.load(folder, saves=saves).vars["power"] == 2


def test_a_scene_pushed_over_a_boost_neither_saves_it_nor_sets_beneath_it(write_game, saves):
    folder = write_game(BOOSTED)
    game = Game.load(folder, saves=saves)
    game.step(10)
    game.world.scenes.push("shop")
    game.step()
    boost(game.world, None, "power", by=5, duration=60)
    game.restore(game.snapshot())
    game.step(60)
    assert (game.vars["power"], Game.load(folder, saves=saves).vars["power"]) == (15, 1)
    game.vars["power"] = 3
    game.save()
    assert Game.load(folder, saves=saves).vars["power"] == 3


@pytest.mark.parametrize(
    "step", ["os.fsync", "pathlib.Path.replace", "ecsgame.formats.files.NamedTemporaryFile"]
)
def test_a_failed_write_is_tried_again_and_leaves_nothing_behind(start, saves, monkeypatch, caplog, step):
    def fail(*_, **__):
        raise OSError(28, "No space left on device")

    game = start()
    game.vars["best"] = 7
    with monkeypatch.context() as patch:
        patch.setattr(step, fail)
        game.step(120)
    assert (list(saves.iterdir()), caplog.text.count("No space")) == ([], 1)
    game.step(60)
    assert start().vars["best"] == 7


def test_a_file_that_cannot_be_read_for_now_is_neither_set_aside_nor_replaced(start, saves, monkeypatch):
    def fail(path, _):
        raise NotFoundError(f"{path}: cannot be read.")

    put(saves, b'{"format": 1, "vars": {"best": 90}}')
    with monkeypatch.context() as patch:
        patch.setattr("ecsgame.game.saves.read_text", fail)
        game = start()
        game.vars.update(best=5, name="Ada")
        game.save()
    game.save()
    assert (dict(start().vars), list(saves.glob("*damaged*"))) == ({"best": 90, "name": "Ada"}, [])


@pytest.mark.parametrize("value", [float("inf"), [float("nan")], 2**64, {1}])
def test_a_value_that_cannot_be_saved_is_named_and_the_others_are_saved(start, caplog, value):
    game = start()
    game.vars["best"] = 3
    game.save()
    game.vars.update(best=value, name="Ada")
    game.step(120)
    assert caplog.text.count("the variable best cannot be saved") == 1
    assert dict(start().vars) == {"best": 3, "name": "Ada"}
    game.vars["name"] = "Bo"
    with pytest.raises(EcsGameError, match="the variable best"):
        game.save()
    assert start().vars["name"] == "Bo"


def test_one_damaged_value_in_the_file_loses_no_other(start, saves):
    put(saves, b'{"format": 1, "vars": {"best": Infinity, "name": "Ada"}}')
    assert dict(start().vars) == {"best": 0, "name": "Ada"}
