"""Draw and synthesise every bundled picture and sound: `python assets/make.py [FOLDER]`."""

import json
import sys
from pathlib import Path

import numpy as np
import soundfile
from source import backdrops, bricks, creatures, effects, items, logos, music, ships, sounds, terrain
from source.synth import RATE, Wave


def make(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for part in (ships, effects, items, bricks, terrain, creatures, backdrops, logos):
        for name, picture in part.pictures().items():
            picture.save(folder / f"{name}.png", optimize=True)
    atlas = json.dumps(creatures.hero_atlas(), indent=1)
    (folder / "hero.json").write_text(atlas + "\n", encoding="utf-8")
    for name, wave in sounds.effects().items():
        soundfile.write(folder / f"{name}.wav", wave, RATE)
    for name, wave in music.tunes().items():
        write_ogg(folder / f"{name}.ogg", wave)


def write_ogg(path: Path, wave: Wave) -> None:
    # The encoder gives each stream a random serial number, so keep a file that sounds the same.
    fresh = path.with_suffix(".new")
    soundfile.write(fresh, wave, RATE, format="OGG", compression_level=0.8)
    if path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(fresh)[0]):
        fresh.unlink()
    else:
        fresh.replace(path)


if __name__ == "__main__":
    make(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
