import re
from pathlib import Path

import miniaudio
import pytest
from PIL import Image, ImageChops, ImageStat

pytestmark = pytest.mark.compiled_only

ASSETS = Path(__file__).parents[1] / "assets"
MAPS = ASSETS.parent / "games" / "platformer" / "maps"


def test_the_readme_lists_exactly_the_files_that_exist():
    listed = re.findall(
        r"`(\w+\.(?:png|json|wav|ogg|glsl))`", (ASSETS / "README.md").read_text(encoding="utf-8")
    )
    files = [*ASSETS.glob("*.*"), *MAPS.glob("*.png")]
    assert set(listed) == {path.name for path in files if path.suffix not in (".md", ".py")}


@pytest.mark.parametrize("path", sorted([*ASSETS.glob("stars*"), *MAPS.glob("hills*")]), ids=lambda p: p.name)
def test_a_scrolling_layer_has_no_seam(path):
    image = Image.open(path).convert("RGBa")
    for shift, seam in [((1, 0), (0, 0, 1, image.height)), ((0, 1), (0, 0, image.width, 1))]:
        steps = ImageChops.difference(image, ImageChops.offset(image, *shift))
        if shift == (1, 0) or path.name.startswith("stars"):
            assert max(ImageStat.Stat(steps.crop(seam)).mean) < 2


@pytest.mark.parametrize("path", sorted([*ASSETS.glob("*.wav"), *ASSETS.glob("*.ogg")]), ids=lambda p: p.name)
def test_a_sound_is_audible_and_neither_clips_nor_clicks(path):
    samples = miniaudio.decode(path.read_bytes(), nchannels=1, sample_rate=32_000).samples
    assert 5_000 < max(map(abs, samples)) < 30_000
    assert abs(samples[0] - samples[-1]) < 1_000
