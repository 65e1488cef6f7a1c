import subprocess
import sys
from pathlib import Path

import pytest

from ecsgame import Game
from ecsgame.data.finding import bundled_games


@pytest.mark.compiled_only
def test_every_template_gives_a_game_whose_test_passes(ecsgame, tmp_path):
    names = ["blank", "python", *bundled_games()]
    for name in names:
        assert ecsgame("new", f"my {name}", "--template", name).status == 0
    command = [sys.executable, "-m", "pytest", "-q", "-p", "ecsgame.testing.plugin"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert f"{len(names)} passed" in result.stdout, result.stdout


def test_a_new_game_has_its_own_title_and_a_schema_line(ecsgame):
    ecsgame("new", "deep/été_run", "--template", "Shooter")
    assert Game.load("deep/été_run").settings.title == "Été Run"
    schema = Path("deep/été_run/game.toml").read_text("utf-8").splitlines()[0].removeprefix("#:schema ")
    assert Path("deep/été_run", schema).is_file()


@pytest.mark.parametrize(("folder", "title"), [("breakout", "My Breakout"), ("fox-trot", "My Fox Trot")])
def test_it_does_not_share_a_samples_save(ecsgame, folder, title):
    ecsgame("new", folder, "--template", "breakout")
    assert Game.load(Path(folder).absolute()).settings.title == title


def test_an_unknown_template_is_answered_with_the_choices(ecsgame):
    result = ecsgame("new", "mine", "--template", "g1")
    assert (result.status, ", ".join(["blank", "python", *bundled_games()]) in result.err) == (2, True)


@pytest.mark.parametrize("present", ["game.toml", "Test_Mine.py"])
def test_it_never_overwrites(ecsgame, tmp_path, present):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / present).write_text("mine")
    result = ecsgame("new", "mine")
    assert (result.status, "already has" in result.err) == (2, True)
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [(present, "mine")]


@pytest.mark.parametrize("template", ["blank", "breakout"])
def test_two_games_of_one_name_have_their_own_ids(ecsgame, template):
    for folder in ("a/mine", "b/mine"):
        ecsgame("new", folder, "--template", template)
    assert len({"", Game.load("a/mine").settings.id, Game.load("b/mine").settings.id}) == 3
