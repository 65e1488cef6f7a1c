import pytest
from PIL import Image

from ecsgame import Game, World
from ecsgame.core.assets import Assets


@pytest.fixture
def stage(tmp_path):
    """A 100x100 world with no systems, whose assets are in the test's folder."""
    world = World(size=(100, 100), systems=[])
    world.assets = Assets(tmp_path)
    return world


@pytest.fixture
def image_file(tmp_path):
    """Saves rows of colour names as a PNG, each `cell` pixels on a side, and gives its name."""

    def save(*rows, cell=1):
        picture = Image.new("RGBA", (len(rows[0].split()) * cell, len(rows) * cell))
        for y, row in enumerate(rows):
            for x, color in enumerate(row.split()):
                picture.paste(color, (x * cell, y * cell, (x + 1) * cell, (y + 1) * cell))
        name = f"image{len(list(tmp_path.iterdir()))}.png"
        picture.save(tmp_path / name)
        return name

    return save


@pytest.fixture
def game_from(tmp_path):
    """Loads a 100x100 game from what follows its `format` and `size`."""

    def load(text=""):
        (tmp_path / "game.toml").write_text(
            f"[game]\nformat = 1\nsize = [100, 100]\n{text}", encoding="utf-8"
        )
        return Game.load(tmp_path)

    return load
