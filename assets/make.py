"""Draw and synthesise every bundled picture and sound: `python assets/make.py`."""

import json
from pathlib import Path

import numpy as np
import soundfile
from source import (
    backdrops,
    bricks,
    cave,
    creatures,
    effects,
    hill_climb,
    items,
    logos,
    music,
    quest,
    quest_land,
    ships,
    slingshot,
    sounds,
    survivors,
    tanks,
    terrain,
    towers,
)
from source.canvas import Pictures
from source.synth import RATE, Wave

ASSETS = Path(__file__).parent

# Tiled finds a map's images by path, so they live beside the maps.
MAPS = ASSETS.parent / "games" / "platformer" / "maps"


def make() -> None:
    for part in (ships, effects, items, bricks, creatures, backdrops, logos):
        write_pictures(ASSETS, part.pictures())
    write_pictures(MAPS, terrain.pictures() | backdrops.landscapes() | cave.pictures())
    atlas = json.dumps(creatures.hero_atlas(), indent=1)
    (ASSETS / "hero.json").write_text(atlas + "\n", encoding="utf-8")
    write_sounds(ASSETS, sounds.effects(), music.tunes())
    make_quest(ASSETS.parent / "games" / "quest" / "art")
    for game in (hill_climb, slingshot, survivors, tanks, towers):
        folder = ASSETS.parent / "games" / game.__name__.removeprefix("source.") / "art"
        write_pictures(folder, game.pictures())
        write_sounds(folder, game.effects(), game.tunes())


def make_quest(folder: Path) -> None:
    write_pictures(folder, quest.pictures())
    (folder / "ground.tsj").write_text(json.dumps(quest_land.tileset()) + "\n", encoding="utf-8")
    write_sounds(folder, quest.effects(), quest.tunes())


def write_sounds(folder: Path, effects: dict[str, Wave], tunes: dict[str, Wave]) -> None:
    for name, wave in effects.items():
        soundfile.write(folder / f"{name}.wav", wave, RATE)
    for name, wave in tunes.items():
        write_ogg(folder / f"{name}.ogg", wave)


def write_pictures(folder: Path, pictures: Pictures) -> None:
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)


def write_ogg(path: Path, wave: Wave) -> None:
    # The encoder gives each stream a random serial number, so keep a file that sounds the same.
    fresh = path.with_suffix(".new")
    soundfile.write(fresh, wave, RATE, format="OGG", compression_level=0.8)
    if path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(fresh)[0]):
        fresh.unlink()
    else:
        fresh.replace(path)


if __name__ == "__main__":
    make()
