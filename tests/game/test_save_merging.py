"""A save that has moved on since the game read it: by another copy, by an update or before a rewind."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ecsgame import Game
from ecsgame.game.history import History


@pytest.fixture
def start(write_game, tmp_path):
    def start(saved="best = 0\nvolume = 5"):
        return Game.load(write_game(f"[saved]\n{saved}", "title = 'Demo'"), saves=tmp_path / "saves")

    return start


def play(game, **values):
    game.vars.update(values)
    game.save()


def test_two_copies_keep_each_others_changes(start):
    one, other = start(), start()
    play(one, best=100)
    play(other, volume=2)
    play(one, best=101)
    assert dict(start().vars) == {"best": 101, "volume": 2}


@pytest.mark.parametrize(
    ("default", "first", "second", "kept"),
    [
        ("0", 100, 50, 100),
        ("0", 50, 100, 100),
        ("99", 30, 40, 30),
        ("5", 8, 2, 2),
        ("'a'", "b", "c", "c"),
        ("{ a = 0, b = 0 }", {"a": 1, "b": 0, "c": 3}, {"a": 0}, {"a": 1, "c": 3}),
        ("[0, 0]", [3, 0], [1, 2], [3, 2]),
        ("['a']", ["a", "b", "c"], ["a", "c", "d"], ["a", "b", "c", "d"]),
    ],
)
def test_two_copies_that_change_one_variable(start, default, first, second, kept):
    one, other = start(f"it = {default}"), start(f"it = {default}")
    play(one, it=first)
    play(other, it=second)
    assert start(f"it = {default}").vars["it"] == kept


def test_copies_that_save_at_the_same_moment_lose_nothing(start, tmp_path):
    game = start("seen = {}")
    code = """if True:
        import sys, ecsgame
        game = ecsgame.Game.load(sys.argv[1], saves=sys.argv[2])
        print(flush=True)
        input()
        for number in range(30):
            game.vars["seen"][f"{sys.argv[3]}{number}"] = True
            game.save()
    """
    command = [sys.executable, "-c", code, game.definition.path, tmp_path / "saves"]
    copies = [subprocess.Popen([*command, it], stdin=subprocess.PIPE, stdout=subprocess.PIPE) for it in "ab"]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.flush()
    for copy in copies:
        copy.communicate()
    assert len(start("seen = {}").vars["seen"]) == 60


@pytest.mark.parametrize(
    ("old", "played", "new", "found"),
    [
        ("{ a = 0 }", {"a": 1}, "{ a = 0, b = 2 }", {"a": 1, "b": 2}),
        ("{ a = { b = 0 } }", {"a": {"b": 1}}, "{ a = { b = 0, c = 2 } }", {"a": {"b": 1, "c": 2}}),
        ("{ a = 0, b = 0 }", {"a": 0}, "{ a = 1, b = 0 }", {"a": 1}),
        ("[0, 0]", [0, 0], "[0, 0, 0]", [0, 0, 0]),
        ("[0, 0]", [3, 0], "[0, 0, 0]", [3, 0, 0]),
        ("[{ a = 0 }]", [{"a": 1}], "[{ a = 0, b = 2 }]", [{"a": 1, "b": 2}]),
        ("[1, 2]", [1], "[1, 2, 3]", [1]),
        ("5", 5, "7", 7),
        ("5", 6, "7", 6),
        ("5", 5, "'five'", "five"),
    ],
)
def test_an_update_brings_its_new_defaults(start, caplog, old, played, new, found):
    play(start(f"best = 0\nit = {old}"), best=1, it=played)
    for best in (1, 2):
        game = start(f"best = 0\nit = {new}")
        assert (dict(game.vars), caplog.text) == ({"best": best, "it": found}, "")
        play(game, best=2)


def test_a_format_1_table_gains_new_keys(start, tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves" / "game-demo.json").write_text('{"format": 1, "vars": {"it": {"a": 1, "c": [1]}}}')
    assert start("it = { a = 0, b = 2, c = [1, 2] }").vars["it"] == {"a": 1, "b": 2, "c": [1]}


def test_the_frozen_format_2_save_opens(start, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format_2" / "saves", tmp_path / "saves")
    game = start("best = 0\nname = 0\nstars = [0, 0, 0]")
    assert dict(game.vars) == {"best": 42, "name": "Ada", "stars": [3, 0, 0]}


def by_rewind(game, _):
    history = History()
    history.follow(game)
    return lambda: history.rewind(game)


def by_game_file(game, path):
    game.save_snapshot(path)
    return lambda: game.load_snapshot(path)


def by_world_file(game, path):
    game.world.save_snapshot(path)
    return lambda: game.world.load_snapshot(path)


@pytest.mark.parametrize("mark", [by_rewind, by_game_file, by_world_file])
@pytest.mark.parametrize("ticks", [1, 60])
def test_going_back_leaves_the_high_score_in_the_save(start, tmp_path, mark, ticks):
    game = start()
    go_back = mark(game, tmp_path / "snapshot")
    game.vars["best"] = 100
    game.step(ticks)
    go_back()
    game.step(60)
    assert (game.vars["best"], start().vars["best"]) == (0, 100)
    for best in (20, 30):
        play(game, best=best, volume=2)
        assert dict(start().vars) == {"best": 100, "volume": 2}
    play(game, best=120)
    assert start().vars["best"] == 120
    play(game, best=0)
    assert start().vars["best"] == 0
