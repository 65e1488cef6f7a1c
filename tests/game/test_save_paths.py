import os
import shutil
import sys
from itertools import pairwise
from types import SimpleNamespace

import pytest

from ecsgame import Game

OLD = '{"format": 1, "vars": {"best": 42}}'
PONG = "title = 'Pong'"


@pytest.fixture
def start(tmp_path):
    def start(folder, settings="", more=""):
        file = tmp_path / folder / "game.toml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"[game]\nformat = 1\n{settings}\n[saved]\nbest = 0\n{more}")
        return Game.load(file, saves=tmp_path / "saves")

    return start


def score(game, best):
    game.vars["best"] = best
    game.save()


def put(tmp_path, name):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves" / name).write_text(OLD)


@pytest.mark.parametrize("settings", ["", "id = '{}'", "id = '{}'\ntitle = 'Game'"])
def test_games_of_one_name_have_separate_saves(start, settings):
    for best, maker in enumerate("ab", start=1):
        game = start(f"{maker}/game", settings.format(maker))
        assert game.vars["best"] == 0
        score(game, best)
    assert [start(f"{maker}/game", settings.format(maker)).vars["best"] for maker in "ab"] == [1, 2]


def test_an_id_outlasts_a_change_of_title_and_place(start):
    score(start("a", "id = 'Fox'\ntitle = 'Draft'"), 3)
    assert start("b", "id = ' fox '\ntitle = 'Final'").vars["best"] == 3


@pytest.mark.parametrize("settings", ["", "title = 'Game'", "id = 'x'", "id = 'x'\ntitle = 'Game'"])
def test_a_format_1_save_is_taken_up_and_left_as_it_is(start, tmp_path, settings):
    put(tmp_path, "game-game.json")
    game = start("game", settings)
    score(game, game.vars["best"] + 1)
    assert start("game", settings).vars["best"] == 43
    assert (tmp_path / "saves" / "game-game.json").read_text() == OLD


@pytest.mark.parametrize("settings", ["id = 'x'", "title = 'Fox'", "id = 'x'\ntitle = 'Fox'"])
def test_an_untitled_game_keeps_its_save_when_it_is_named(start, settings):
    score(start("game"), 3)
    assert start("game", settings).vars["best"] == 3


@pytest.mark.parametrize("settings", ["", PONG])
def test_a_game_keeps_its_save_and_slots_when_it_is_moved_and_moved_back(start, tmp_path, settings):
    places = "abaca"
    for best, (place, then) in enumerate(pairwise(places)):
        game = start(f"{place}/game", settings)
        assert (game.vars["best"], len(game.world.scenes.slots)) == (best, best)
        score(game, best + 1)
        game.world.scenes.save_slot(f"slot {best}")
        game.step()
        (tmp_path / place).rename(tmp_path / then)


@pytest.mark.parametrize(("other", "inherited"), [("[prefab.paddle]", 0), ("[prefab.bat]", 90)])
def test_games_of_one_title_never_write_to_each_others_saves(start, other, inherited):
    score(start("a", PONG, "[prefab.bat]"), 90)
    game = start("b", PONG, other)
    assert game.vars["best"] == inherited
    score(game, 5)
    assert [start("a", PONG, "[prefab.bat]").vars["best"], start("b", PONG, other).vars["best"]] == [90, 5]


def test_games_of_one_title_each_take_up_the_format_1_save_that_they_shared(start, tmp_path):
    put(tmp_path, "game-pong.json")
    score(start("a", PONG, "[prefab.bat]"), 1)
    assert start("b", PONG, "[prefab.paddle]").vars["best"] == 42


@pytest.mark.parametrize("settings", [PONG, f"{PONG}\nid = 'x'"])
def test_an_update_in_a_new_folder_starts_from_the_latest_save(start, tmp_path, settings):
    score(start("v1", PONG), 1)
    os.utime(next((tmp_path / "saves").iterdir()), (0, 0))
    score(start("v2", PONG, "coins = 0"), 2)
    score(start("other", PONG, "[prefab.paddle]\n[prefab.net]"), 7)
    shutil.rmtree(tmp_path / "v1")
    assert start("v3", settings, "coins = 0\n[prefab.bat]").vars["best"] == 2


def test_a_packed_game_starts_from_the_save_of_its_source(start, tmp_path, monkeypatch):
    score(start("source", PONG), 3)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert start("_internal/packed_game", PONG).vars["best"] == 3


def test_pages_of_one_site_never_write_to_each_others_saves(start, monkeypatch):
    def page(path):
        location = SimpleNamespace(origin="https://example.org", pathname=path)
        monkeypatch.setitem(sys.modules, "js", SimpleNamespace(location=location))
        return start("game", PONG)

    monkeypatch.setattr("ecsgame.game.save_paths.sys", SimpleNamespace(platform="emscripten"))
    score(page("/a/"), 9)
    score(page("/b/"), 2)
    assert [page(path).vars["best"] for path in ("/a/index.html", "/b/")] == [9, 2]


def test_untitled_packed_games_have_separate_saves_and_find_the_old_one(start, tmp_path, monkeypatch):
    def packed(program):
        (tmp_path / program).parent.mkdir(exist_ok=True)
        (tmp_path / program).touch()
        monkeypatch.setattr(sys, "executable", str(tmp_path / program))
        return start("_internal/anywhere")

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    put(tmp_path, "game-packed-game_b1281559.json")
    programs = ["a/game.exe", "b/game.exe", "b/fox.exe"]
    for gain, program in enumerate(programs, start=1):
        game = packed(program)
        score(game, game.vars["best"] + gain)
    assert [packed(program).vars["best"] for program in programs] == [43, 44, 45]
