import json

import pytest
from PIL import Image

from ecsgame import EcsGameError, Game
from ecsgame.features.levels.components import TileLayer
from ecsgame.formats.images import open_image
from tests.editing import Editor, replace_in, touch


def paint(path, color):
    Image.new("RGB", (16, 16), color).save(path)
    touch(path)


def test_an_include_is_watched(play):
    editor = play("", 'include = "more.toml"', **{"more.toml": "vars = { lives = 3 }"})
    editor.edit("3", "5", "more.toml")
    assert editor.game.vars["lives"] == 5


def test_a_file_is_not_read_while_it_is_still_being_written(play):
    editor = play("vars = { lives = 3 }")
    for old, new in ("34", "45"):
        replace_in(editor.folder / "game.toml", old, new)
        assert not editor.watcher.has_news()
    assert editor.watcher.has_news()


def test_a_missing_file_is_noticed_when_it_comes(play):
    editor = play("")
    with pytest.raises(EcsGameError, match=r"more\.toml"):
        editor.edit("format = 1", 'format = 1\ninclude = "parts/more.toml"')
    (editor.folder / "parts").mkdir()
    (editor.folder / "parts/more.toml").write_text("vars = { lives = 3 }")
    editor.reload()
    assert editor.game.vars["lives"] == 3


def test_an_image_is_read_again_unless_it_is_broken(write_game):
    folder = write_game("entity = [{ Sprite = { image = 'hero.png' } }]")
    paint(folder / "hero.png", "red")
    editor = Editor(Game.load(folder))
    paint(folder / "hero.png", "blue")
    assert editor.reload() is None
    assert editor.game.world.assets.load("hero.png", open_image).getpixel((0, 0)) == (0, 0, 255, 255)
    (folder / "hero.png").write_bytes((folder / "hero.png").read_bytes()[:50])
    with pytest.raises(EcsGameError, match=r"hero\.png: not a whole"):
        editor.reload()


def test_rows_of_text_rebuild_the_scene(play):
    editor = play("prefab.coin = {}\nentity = [{ Tilemap = { rows = 'o.o', legend = { o = 'coin' } } }]")
    assert editor.edit("o.o", "ooo") == "Restarted the scene, as Tilemap was edited."
    assert editor.game.world.count("coin") == 3


def test_a_tiled_map_and_its_tileset_rebuild_the_scene_but_its_image_does_not(write_game):
    tiles = {"tilewidth": 16, "tileheight": 16}
    tileset = tiles | {"name": "a", "image": "tiles.png", "imagewidth": 16, "imageheight": 16, "columns": 1}
    layer = {"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [1]}
    tiled = tiles | {"orientation": "orthogonal", "width": 1, "height": 1, "layers": [layer]}
    files = {
        "level.tmj": json.dumps(tiled | {"tilesets": [{"firstgid": 1, "source": "tiles.tsj"}]}),
        "tiles.tsj": json.dumps(tileset | {"tilecount": 1}),
    }
    folder = write_game("entity = [{ Tilemap = { file = 'level.tmj' } }]", **files)
    paint(folder / "tiles.png", "red")
    editor = Editor(Game.load(folder))
    paint(folder / "tiles.png", "blue")
    assert editor.reload() is None
    assert editor.edit('"a"', '"b"', "tiles.tsj") == "Restarted the scene, as its map was edited."
    assert editor.edit("ground", "floor", "level.tmj") == "Restarted the scene, as its map was edited."
    assert [layer.name for _, (layer,) in editor.game.world.query(TileLayer)] == ["floor"]


def test_a_busy_neighbour_does_not_hold_up_a_fix(play):
    editor = play("vars = { lives = 3 }", **{"log.txt": ""})
    with pytest.raises(EcsGameError):
        editor.edit("3", "= 4")
    replace_in(editor.folder / "game.toml", "= 4", "4")
    assert not editor.watcher.has_news()
    touch(editor.folder / "log.txt")
    assert editor.watcher.has_news()


def test_a_new_file_takes_the_place_of_a_bundled_one(play):
    editor = play("entity = [{ Sprite = { image = 'star.png' } }]")
    paint(editor.folder / "star.png", "blue")
    assert editor.reload() is None
    assert editor.game.world.assets.find("star.png") == editor.folder / "star.png"
