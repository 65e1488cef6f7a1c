import json
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from tests.arena import write_arena

pytestmark = pytest.mark.compiled_only

FAILING = """
import os
from ecsgame import system

@system
def fail(world, dt):
    if world.tick == 12:
        {}
"""


def test_a_replay_gives_the_same_dump_from_any_folder(ecsgame, write_game, tmp_path, monkeypatch):
    write_arena(write_game)
    ran = ecsgame(
        "run", "demo", "--headless", "--seed", 5, "--ticks", 90, "--record", "a.replay", "--dump", "-"
    )
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    replayed = ecsgame("replay", "../a.replay", "--headless", "--dump", "-")
    assert (replayed.status, replayed.out) == (0, ran.out)
    assert "replayed 90 ticks, with no difference" in replayed.err


def test_the_game_is_found_after_a_move(ecsgame, write_game, tmp_path):
    write_game("")
    ecsgame("run", "demo", "--headless", "--ticks", 3, "--record", "demo/a.replay")
    shutil.copy("demo/a.replay", "alone.replay")
    assert ecsgame("replay", "alone.replay", "--headless").status == 0
    shutil.move("demo", "moved")
    assert ecsgame("replay", "moved/a.replay", "--headless").status == 0
    assert "Name it with --game" in ecsgame("replay", "alone.replay", "--headless").err
    assert ecsgame("replay", "alone.replay", "--headless", "--game", "moved").status == 0


def test_a_sample_is_recorded_by_name_and_filmed(ecsgame, tmp_path):
    ecsgame("run", "balls", "--headless", "--ticks", 30, "--record", "a.replay")
    assert json.loads((tmp_path / "a.replay").read_text().splitlines()[0])["game"] == {"sample": "balls"}
    assert ecsgame("replay", "a.replay", "--gif", "a.gif", "--screenshot", "a.png").status == 0
    with Image.open("a.gif") as film, Image.open("a.png") as last:
        assert (film.n_frames, film.info["duration"], film.size) == (11, 50, last.size)


def test_a_difference_exits_2_and_still_writes_the_dump(ecsgame, write_game):
    write_game("[vars]\nscore = 1")
    ecsgame("run", "demo", "--headless", "--ticks", 3, "--record", "a.replay")
    write_game("[vars]\nscore = 2")
    status, out, err = ecsgame("replay", "a.replay", "--headless", "--dump", "-")
    assert (status, json.loads(out)["tick"]) == (2, 3)
    assert "a.replay: Tick 0 is the first that differs" in err


def test_a_crash_is_recorded_and_reproduced(ecsgame, write_game):
    write_game("", script=FAILING.format("1 / 0"))
    ran = ecsgame("run", "demo", "--headless", "--record", "a.replay")
    assert ran.status == 2
    assert "demo/game.py:8: ZeroDivisionError" in ran.err
    assert ecsgame("replay", "a.replay", "--headless") == ran


def test_so_is_the_death_of_the_process_and_under_another_hash_seed(write_game, tmp_path, monkeypatch):
    def command(hash_seed, *arguments):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        return subprocess.run([sys.executable, "-m", "ecsgame", *arguments, "--headless"], cwd=tmp_path)

    write_game("[vars]\nname = 'a'", script=FAILING.format("os._exit(9)"))
    assert command("1", "run", "demo", "--record", "a.replay").returncode == 9
    assert command("2", "replay", "a.replay").returncode == 9
    write_game("[vars]\nname = 'a'", script=FAILING.format("pass"))
    assert command("3", "replay", "a.replay").returncode == 0


def test_wrong_files_are_refused(ecsgame, write_game):
    file = write_game("") / "game.toml"
    text = file.read_text()
    assert "cannot be read" in ecsgame("replay", "missing.replay").err
    assert "not a recording" in ecsgame("replay", "demo/game.toml").err
    assert "another name" in ecsgame("run", "demo", "--headless", "--record", "demo/game.toml").err
    assert file.read_text() == text
