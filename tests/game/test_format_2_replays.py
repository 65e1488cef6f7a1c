"""A stored recording and save slot, which every release must open. Never regenerate them."""

import shutil
from pathlib import Path

from ecsgame import Game
from ecsgame.cli.main import main
from ecsgame.testing import tap

COTTAGE = Path(__file__).parent.parent / "fixtures" / "format_2" / "cottage"


def test_the_recording_replays_with_the_slot_that_it_holds(capsys):
    assert main(["replay", str(COTTAGE / "run.replay"), "--headless", "--dump", "-"]) == 0
    out, err = capsys.readouterr()
    assert '"pears": 1' in out
    assert "with no difference" in err


def test_the_slot_opens_with_the_room_that_was_left(tmp_path):
    game = Game.load(COTTAGE, saves=shutil.copytree(COTTAGE / "saves", tmp_path / "saves"))
    tap(game, "key.f2")
    assert (game.scene, game.vars["pears"], game.world.count("player")) == ("hall", 1, 1)
    game.world.scenes.switch("garden")
    game.step(2)
    assert (game.scene, game.world.count("pear")) == ("garden", 0)
