"""Files as people save them, and games split over several."""

import shutil

import pytest

from ecsgame import EcsGameError, Game, Position, Sprite
from ecsgame.core.assets import bundled_folder
from ecsgame.data.finding import find_game


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n\t"),
        lambda text: text.replace('"contact"', '" Contact"').replace('"despawn"', '"DESPAWN "'),
        lambda text: text.replace('"60 ticks"', '"60 Ticks"').replace('= "enemy"', '= " enemy "'),
    ],
    ids=["bom", "crlf", "spaces", "case of fixed words", "spaces in names"],
)
def test_a_variant_plays_the_same(tmp_path, change):
    folder = tmp_path / "jeu été 游戏"
    folder.mkdir()
    (folder / "Game.toml").write_bytes(change(find_game("shooter").read_text(encoding="utf-8")).encode())
    games = [Game.load(folder), Game.load("Shooter")]
    for game in games:
        game.input.move_pointer(250, 600)
        game.step(900)
    assert games[0].vars["score"] == games[1].vars["score"] > 0
    assert list(games[0].world.query(Position)) == list(games[1].world.query(Position))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```toml\n[vars]\n```", "Remove the ``` lines"),
        ('[[entity]]\nBounds = { mode = "\uff57\uff52\uff41\uff50" }', "Did you mean wrap"),
    ],
)
def test_a_slip_of_pasting_or_typing_is_named(load, text, cause):
    with pytest.raises(EcsGameError, match=cause):
        load(text)


def test_an_asset_is_found_whatever_its_case_or_slashes(write_game):
    folder = write_game("[[entity]]\nSprite = { image = 'ART\\ship.PNG' }")
    (folder / "art").mkdir()
    shutil.copy(bundled_folder("assets") / "plane.png", folder / "art" / "Ship.png")
    game = Game.load(folder)
    assert game.assets.find(game.world.get(1, Sprite).image) == folder / "art" / "Ship.png"


def test_an_asset_is_found_however_its_accents_are_stored(write_game):
    folder = write_game("[[entity]]\nSprite = { image = 'fus\u00e9e.png' }")
    stored = shutil.copy(bundled_folder("assets") / "plane.png", folder / "fuse\u0301e.png")
    assert Game.load(folder).assets.find("fus\u00e9e.png").samefile(stored)


def test_includes_are_gathered_once_each(load):
    game = load(
        "[[entity]]\nprefab = 'rock'",
        "include = ['one.toml', 'two.toml']",
        **{
            "one.toml": "[game]\ninclude = 'two.toml'",
            "two.toml": "[prefab.rock]\n[[entity]]\nprefab = 'rock'",
        },
    )
    assert game.world.count("rock") == 2


@pytest.mark.parametrize(
    ("included", "message"),
    [
        ("[game]\ninclude = 'game.toml'", "part.toml:2: game.include: includes form a cycle"),
        ("\n[prefab.rock]", "game.toml:1: prefab.rock: already defined at demo/part.toml:2"),
        ("[game]\ntitle = 'x'", "settings belong in the main file"),
        ("[prefab.a]\nNope = {}", "demo/part.toml:2: prefab.a.Nope"),
    ],
)
def test_a_wrong_include(load, included, message):
    with pytest.raises(EcsGameError, match=message):
        load("[prefab.rock]", "include = ['part.toml']", **{"part.toml": included})


def test_includes_are_limited_in_depth(load):
    chain = {f"{number}.toml": f"[game]\ninclude = '{number + 1}.toml'" for number in range(30)}
    with pytest.raises(EcsGameError, match="16 deep"):
        load("", "include = '0.toml'", **chain)
