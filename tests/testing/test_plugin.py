import subprocess
import sys

import pytest
from PIL import Image

from ecsgame import Circle, Collider, Position, Tags, Velocity
from ecsgame.testing import assert_picture, drag, record_contacts, run_until


def test_loading_the_plugin_loads_nothing_else():
    code = "import sys, ecsgame.testing.plugin; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "ecsgame.testing.plugin" in loaded
    assert not {"esper", "PIL", "pydantic", "cython", "ecsgame.core"} & set(loaded)


@pytest.mark.world(tick_rate=10)
def test_run_until_and_recorded_contacts(world):
    ball = world.spawn(Position(), Velocity(10, 0), Collider(Circle(2)), Tags("ball"))
    post = world.spawn(Position(9, 0), Collider(Circle(2)), Tags("post"))
    contacts = record_contacts(world, between=("ball", "post"))
    assert run_until(world, lambda: len(contacts) == 2) == 14
    assert contacts == [(5, "begin", ball, post), (14, "separate", ball, post)]
    with pytest.raises(AssertionError, match="still false after 7 ticks"):
        run_until(world, lambda: False, limit=7)


def test_a_drag_is_a_press_a_move_and_a_release(world):
    seen = []
    world.add_system(lambda world, dt: seen.append((world.pointer, world.input.held("mouse.left"))))
    drag(world, (1, 2), (3, 4))
    assert seen == [((1, 2), True), ((3, 4), True), ((3, 4), False)]


def test_a_picture_is_written_then_compared(tmp_path):
    picture, path = Image.new("RGB", (10, 10), "navy"), tmp_path / "pictures" / "scene.png"
    with pytest.raises(AssertionError, match="has been written"):
        assert_picture(picture, path)
    changed = picture.copy()
    changed.putpixel((2, 3), (0, 99, 128))
    with pytest.raises(AssertionError, match=r"1\.00% of pixels differ"):
        assert_picture(changed, path)
    with Image.open(path.with_suffix(".diff.png")) as sheet:
        assert [sheet.getpixel((x, 3)) for x in (2, 12, 22)] == [(0, 0, 128), (0, 99, 128), (255, 0, 0)]
    with pytest.raises(AssertionError, match=r"it is \(5, 5\)"):
        assert_picture(picture.resize((5, 5)), path)
    assert_picture(picture, path)
    assert list(path.parent.iterdir()) == [path]
