from pathlib import Path

import pytest
from PIL import Image

from ecsgame.core.assets import bundled_folder
from ecsgame.render.batch import Batch
from ecsgame.tools.gallery import SIZE, Gallery, Sample, samples_in
from tests.pictures import RED, picture_from


def gallery_of(count, folder=Path("nowhere")):
    return Gallery([Sample(folder / f"game{index}", f"Game {index}", "") for index in range(count)])


@pytest.mark.parametrize(
    ("keys", "selected"),
    [
        ("right right down", 7),
        ("left", 12),
        ("left right", 0),
        ("up", 0),
        ("left left left down", 10),
        ("right right right right down down", 12),
    ],
)
def test_arrows_move_through_the_grid(keys, selected):
    gallery = gallery_of(13)
    for key in keys.split():
        gallery.press(f"key.{key}")
    assert gallery.chosen is None
    gallery.press("pad.a")
    assert gallery.chosen == gallery.samples[selected]


def test_a_click_picks_only_on_a_card():
    gallery = gallery_of(13)
    gallery.move_pointer(5, 5)
    gallery.press("mouse.left")
    assert gallery.chosen is None
    gallery.move_pointer(*gallery.centre_of(8))
    gallery.press("mouse.left")
    assert gallery.chosen == gallery.samples[8]


@pytest.mark.parametrize("count", [1, 6, 13, 24])
def test_each_card_is_on_the_page_and_shows_its_preview(tmp_path, count):
    (tmp_path / "game0").mkdir()
    Image.new("RGB", (50, 70), "red").save(tmp_path / "game0" / "preview.png")
    gallery = gallery_of(count, tmp_path)
    gallery.animate(10)
    gallery.paint(batch := Batch(), 0.5)
    x, y = gallery.centre_of(0)
    assert picture_from(batch).getpixel((x // 2, y // 2)) == RED
    assert all(0 < x < SIZE[0] and 0 < y < SIZE[1] for x, y in map(gallery.centre_of, range(count)))


def test_the_samples_are_found_with_their_titles():
    samples = {sample.folder.name: sample for sample in samples_in(bundled_folder("games"))}
    assert samples["shooter"].title == "Shooter" and samples["shooter"].description
