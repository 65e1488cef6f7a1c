"""The scenes end when the player leaves, as they do when the game quits."""

import json

import pytest

from ecsgame import Game
from ecsgame.tools.playing import MakersSession
from tests.windows import finish

GAME = """
saved.ends = 0
rule = [{ on = "end", do = { set = "ends", to = "ends + 1" } }]
"""


@pytest.mark.compiled_only
@pytest.mark.parametrize("leave", [lambda it: it.key("Escape"), lambda it: it.close()], ids=["Esc", "close"])
def test_what_the_end_sets_is_saved_and_replayed(desktop, write_game, tmp_path, leave):
    folder, recording = write_game(GAME, "title = 'Demo'"), tmp_path / "run.replay"
    program = desktop.python("-m", "ecsgame", "run", folder, "--record", recording, "--dump", "-")
    leave(desktop.window("Demo"))
    dump = finish(program)
    assert json.loads(dump)["vars"] == {"ends": 1}
    assert Game.load(folder, saves=tmp_path / "ecsgame" / "saves").vars["ends"] == 1
    for options in ([], ["--headless"]):
        assert finish(desktop.python("-m", "ecsgame", "replay", recording, "--dump", "-", *options)) == dump


def test_a_game_that_has_quit_does_not_end_twice(load):
    session = MakersSession(load(GAME))
    session.game.world.scenes.quit()
    session.step()
    session.leave()
    assert session.game.vars["ends"] == 1


@pytest.mark.parametrize(("ticks", "code"), [(1, "pass"), (None, "1 / 0")])
def test_a_run_that_is_cut_off_or_has_failed_does_not_end(load, ticks, code):
    game = load(GAME, script=f"from ecsgame import system\n@system\ndef s(world, dt): {code}")
    session = MakersSession(game, ticks)
    session.step()
    session.leave()
    assert game.vars["ends"] == 0


def test_an_error_at_the_end_is_reported(load, capsys):
    session = MakersSession(load(GAME.replace("ends + 1", "1 / ends")))
    session.leave()
    assert (session.errors.failed, "game.toml:2" in capsys.readouterr().err) == (True, True)
