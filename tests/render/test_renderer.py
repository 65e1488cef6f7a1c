import gc
import weakref
from itertools import pairwise

import pytest
from PIL import Image

from ecsgame import EcsGameError, Text
from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.hosts.opengl import gl
from ecsgame.render import renderer as renderer_module
from ecsgame.render.batch import Batch
from ecsgame.render.renderer import Renderer
from tests.pictures import BLUE, LIME, RED, picture_from, pixels_at

SCENES = """
background = "blue"
[[entity]]
Position = { x = 25, y = 50 }
Figure = { box = [50, 100], fill = "red" }
Hud = {}
[[scene.menu.entity]]
Position = { x = 50, y = 25 }
Figure = { box = [100, 50], fill = "lime" }
[scene.dim]
background = "#00000080"
"""
PICTURES = """
[[entity]]
Background = { image = "dot.png" }
[[entity]]
Position = { x = 50, y = 50 }
Sprite = { image = "dot.png" }
Text = { text = "a" }
"""


@pytest.fixture
def dot(tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "dot.png")
    return tmp_path / "dot.png"


def gl_objects():
    """How many of each kind OpenGL itself says that there are, once what is unused has gone."""
    gc.collect()
    picture_from(Batch())
    with offscreen_gpu():
        kinds = (gl.glIsTexture, gl.glIsBuffer, gl.glIsProgram, gl.glIsFramebuffer, gl.glIsVertexArray)
        return [sum(map(exists, range(1, 5000))) for exists in kinds]


def test_a_pushed_scene_is_drawn_over_all_of_the_one_beneath(game_from):
    game = game_from(SCENES)
    game.world.scenes.push("menu")
    game.step()
    picture = game.screenshot()
    assert (picture.size, picture.mode) == ((100, 100), "RGB")
    assert pixels_at(picture, (25, 25), (25, 75), (75, 75)) == [LIME, RED, BLUE]


def test_a_translucent_background_dims_the_scene_beneath(game_from):
    game = game_from(SCENES)
    game.world.scenes.push("dim")
    game.step()
    assert game.screenshot().getpixel((75, 75)) == pytest.approx((0, 0, 127), abs=1)


def test_a_fade_goes_through_black(game_from):
    game = game_from(SCENES)
    game.world.scenes.switch("menu", fade="8 ticks")
    game.step()
    blues = []
    for _ in range(4):
        game.step(2)
        blues.append(game.screenshot().getpixel((75, 75))[2])
    assert blues == pytest.approx([127, 0, 127, 255], abs=1)


def test_text_shows_a_variable_as_it_is_now_and_never_as_markup(game_from):
    live = game_from(
        '[vars]\nname = ""\n[[entity]]\nPosition = { x = 50, y = 50 }\nText = { text = "{name}" }'
    )
    assert live.screenshot().getbbox() is None
    live.vars["name"] = "{1+1}"
    fixed = game_from('[[entity]]\nPosition = { x = 50, y = 50 }\nText = { text = "{{1+1}}" }')
    assert live.screenshot() == fixed.screenshot()
    assert fixed.screenshot().getbbox() is not None


def test_drawing_leaves_the_game_as_it_was(game_from, dot):
    game = game_from(PICTURES)
    before = game.world.digest()
    game.screenshot()
    assert game.world.digest() == before


def test_forgotten_images_are_asked_for_again(game_from, dot):
    renderer = Renderer()
    renderer.render(game_from(PICTURES))
    old_page = weakref.ref(renderer.batch.runs[0].page)
    Image.new("RGB", (4, 4), "lime").save(dot)
    renderer.forget_images()
    assert picture_from(renderer.render(game_from(PICTURES))).getpixel((1, 1)) == LIME
    assert old_page() is None


def test_text_that_keeps_changing_size_does_not_fill_memory(game_from, monkeypatch):
    monkeypatch.setattr(renderer_module, "MOST_GLYPH_AREA", 10_000)
    game, renderer = game_from(), Renderer()
    game.world.spawn(text := Text("W"))
    for text.size in range(20, 80):
        assert renderer.render(game).typesetter.area < 20_000


@pytest.mark.compiled_only
def test_a_thousand_scene_changes_leave_no_worlds_or_gl_objects_behind(game_from, dot):
    game, renderer = game_from(PICTURES), Renderer()
    picture_from(renderer.render(game, 0.2))
    first, before = weakref.ref(game.world), gl_objects()
    for _ in range(1000):
        game.world.scenes.switch("main")
        game.step()
        picture_from(renderer.render(game, 0.2))
    assert gl_objects() == before
    assert first() is None


@pytest.mark.compiled_only
def test_screenshots_of_many_games_leave_no_games_or_gl_objects_behind(game_from, dot):
    (game := game_from(PICTURES)).screenshot()
    before = gl_objects()
    for _ in range(100):
        (game := game_from(PICTURES)).screenshot()
    assert gl_objects() == before
    last = weakref.ref(game.world)
    del game
    gc.collect()
    assert last() is None


def test_a_fade_that_begins_during_a_fade_goes_on_from_its_darkness(game_from):
    game = game_from(SCENES)
    game.world.scenes.switch("menu", fade="20 ticks")
    game.step(13)
    game.world.scenes.switch("main", fade="20 ticks")
    fades = [game.fade, *(game.step() or game.fade for _ in range(22))]
    assert max(abs(after - before) for before, after in pairwise(fades)) < 0.101
    assert (max(fades), fades[-1]) == (1, 0)


@pytest.mark.parametrize("size", [(20, 20), (40, 10), (300, 200)])
def test_a_screenshot_is_drawn_at_the_size_given(game_from, size):
    game = game_from(SCENES)
    assert game.screenshot(size=size) == game.screenshot().resize(size, Image.Resampling.NEAREST)
    assert game.world.screenshot(size=size) == game.screenshot(size=size)


@pytest.mark.parametrize("size", [84, (84.5, 84), (0, 5), (9000, 5)])
def test_a_wrong_size_is_refused(game_from, size):
    with pytest.raises((TypeError, EcsGameError), match="screenshot"):
        game_from().screenshot(size=size)


def test_games_that_take_turns_at_screenshots_upload_nothing_again(game_from, dot):
    games = [game_from(PICTURES) for _ in range(3)]
    textures = []
    for _ in range(2):
        for game in games:
            game.screenshot()
        with offscreen_gpu() as gpu:
            textures.append({it.name for it in gpu.encoder.textures.values()})
    assert textures[1] <= textures[0]
