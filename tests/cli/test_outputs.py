"""No output replaces one of the game's own files."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from ecsgame.core.assets import bundled_folder

GAME = """
[vars]
level = 1

[[entity]]
Position = {}
Animation = { sheet = "art/hero.json" }

[[entity]]
Position = {}
Sprite = { image = "star.png" }

[prefab.later]
Tilemap = { file = "level{level}.tmj" }

[prefab.enemy]
Sprite = { image = "enemy_{level}.png" }
"""
SCRIPT = """
def later(world, number):
    return "Boss.PNG", f"cards/{number}.png", "wave" + str(number) + ".txt", "../common/far.tmj"
"""
TILESET = {"type": "tileset", "image": "tiles.png"}


@pytest.fixture
def game(ecsgame, write_game, tmp_path):
    folder = write_game(GAME, script=SCRIPT)
    for name in ("art", "cards", "../common"):
        (folder / name).mkdir()
    for name in ("hero.json", "hero.png"):
        shutil.copy(bundled_folder("assets") / name, folder / "art")
    for name in ("boss", "enemy_7", "cards/2", "art/tiles", "../common/sky"):
        Image.new("RGB", (4, 4)).save(folder / f"{name}.png")
    (folder / "level2.tmj").write_text(json.dumps({"tilesets": [{"source": "art/tiles.tsj"}]}))
    (folder / "art/tiles.tsj").write_text(json.dumps(TILESET))
    (folder / "../common/far.tmj").write_text(json.dumps({"layers": [{"image": "sky.png"}]}))
    for name in ("wave3.txt", "unused.tmx", "unused.json", "unused.wav"):
        (folder / name).write_text("the maker's work")
    assert ecsgame("run", "demo", "--headless", "--ticks", 1, "--record", "a.replay").status == 0
    return folder


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "arguments",
    [
        "run demo --screenshot demo/art/hero.png",
        "run demo --dump demo/level2.tmj",
        "run demo --record demo/level2.tmj",
        "run demo --dump demo/art/tiles.tsj",
        "run demo --screenshot demo/art/tiles.png",
        "run demo --screenshot demo/enemy_7.png",
        "run demo --screenshot demo/boss.png",
        "run demo --screenshot demo/BOSS.png",
        "run demo --screenshot demo/cards/2.png",
        "run demo --dump demo/wave3.txt",
        "run demo --screenshot common/sky.png",
        "run demo --screenshot demo/star.png",
        "run demo --dump demo/unused.tmx",
        "run demo --dump demo/unused.json",
        "run demo --record demo/unused.wav",
        "replay a.replay --gif demo/art/tiles.png",
        "replay a.replay --dump demo/level2.tmj",
    ],
)
def test_a_file_named_indirectly_or_not_yet_loaded_is_kept(ecsgame, game, arguments):
    before = contents()
    result = ecsgame(*arguments.split(), "--headless")
    assert (result.status, "game's own files" in result.err, contents()) == (2, True, before)


def test_so_is_one_whose_name_only_play_reveals(ecsgame, write_game):
    script = """
        from ecsgame import system

        @system
        def load(world, dt):
            world.assets.find("gnp.oreh"[::-1])
    """
    Image.new("RGB", (4, 4)).save(write_game("", script=script) / "hero.png")
    before = contents()
    assert ecsgame("run", "demo", "--headless", "--ticks", 1, "--screenshot", "demo/hero.png").status == 2
    assert contents() == before


def test_a_dump_and_a_recording_replace_earlier_ones(ecsgame, write_game):
    write_game("", script="name = lambda stem: f'{stem}.json'")
    for ticks in (1, 2):
        outputs = ("--dump", "demo/state.json", "--record", "demo/run.json")
        assert ecsgame("run", "demo", "--headless", "--ticks", ticks, *outputs).status == 0
        assert json.loads(Path("demo/state.json").read_text())["tick"] == ticks
        assert f"replayed {ticks} ticks" in ecsgame("replay", "demo/run.json", "--headless").err


@pytest.mark.compiled_only
@pytest.mark.parametrize("output", ["--screenshot a.png", "--screenshot a.jpg", "--gif a.gif"])
def test_so_does_a_picture_in_a_game_that_could_load_any(ecsgame, write_game, monkeypatch, output):
    monkeypatch.chdir(write_game("", script="KINDS = '.png', '.jpg', '.gif'"))
    ecsgame("run", ".", "--headless", "--ticks", 1, "--record", "a.replay")
    assert [ecsgame("replay", "a.replay", "--headless", *output.split()).status for _ in range(2)] == [0, 0]


@pytest.mark.compiled_only
def test_a_picture_that_the_game_cannot_name_is_replaced(ecsgame, game):
    Image.new("RGB", (4, 4)).save(game / "shot.png")
    assert ecsgame("run", "demo", "--headless", "--ticks", 0, "--screenshot", "demo/shot.png").status == 0
    with Image.open(game / "shot.png") as picture:
        assert picture.size == (800, 600)
