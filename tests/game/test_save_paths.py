import sys

import pytest

from ecsgame import Game

OLD = '{"format": 1, "vars": {"best": 42}}'


@pytest.fixture
def start(tmp_path):
    def start(folder, settings=""):
        file = tmp_path / folder / "game.toml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"[game]\nformat = 1\n{settings}\n[saved]\nbest = 0")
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


@pytest.mark.parametrize("settings", ["", "id = 'x'", "id = 'x'\ntitle = 'Game'"])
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


def test_an_untitled_game_keeps_its_save_when_it_is_moved(start, tmp_path):
    score(start("a/game"), 3)
    (tmp_path / "a").rename(tmp_path / "b")
    assert start("b/game").vars["best"] == 3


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
