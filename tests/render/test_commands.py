"""Passes, targets and effects, and the commands that a host is handed."""

import json

import pytest
from PIL import Image

from ecsgame import EcsGameError
from ecsgame.hosts.gpu import _link
from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.hosts.opengl import gl
from ecsgame.render.batch import Batch, packed
from ecsgame.render.commands import DESKTOP_HEADER, WEB_HEADER, Encoder, own_lines, sources
from ecsgame.render.frame import Effect, blend_number
from ecsgame.render.lines import Style
from ecsgame.render.quads import KINDS
from tests.pictures import BLACK, BLUE, LIME, RED, picture_from, pixels_at


@pytest.fixture
def batch():
    batch = Batch()
    batch.begin(100, 100)
    return batch


@pytest.mark.parametrize("header", [DESKTOP_HEADER, WEB_HEADER])
def test_the_shaders_suit_both_kinds_of_opengl(header):
    effect = Effect("plain", "vec4 effect(vec4 color) { return color; }")
    with offscreen_gpu():
        if header == WEB_HEADER and not gl.gl_info.have_extension("GL_ARB_ES3_compatibility"):
            pytest.skip("this driver cannot compile GLSL ES")
        for options in ((0,), (2 ** len(KINDS) - 1,), (2 ** len(KINDS) - 1, True, effect)):
            program = gl.glCreateProgram()
            assert _link(program, *(header + source for source in sources(*options))) is None
            gl.glDeleteProgram(program)


def test_a_frame_is_json_and_buffers_and_sends_its_pictures_once(batch):
    batch.begin(200, 200)
    batch.box(5, 5, 4, 4, packed("red"))
    encoder = Encoder(2048)
    batch.text("a", 9, 9, Style(), packed("red"))
    first, second = (encoder.encode(batch, (0, 0, 100, 100), (100, 100)) for _ in range(2))
    names = [[name for name, *_ in json.loads(json.dumps(frame.commands))] for frame in (first, second)]
    assert set(names[0]) - set(names[1]) == {"texture", "pixels", "program", "sampler"}
    assert (names[1].count("quads"), len(second.buffers)) == (2, 2)


def test_a_pass_stays_within_its_area(batch):
    batch.begin_pass((50, 0, 50, 20), clear=packed("blue"))
    batch.box(0, 0, 20, 500, packed("red"))
    assert pixels_at(picture_from(batch), (49, 5), (55, 5), (65, 19), (55, 20)) == [BLACK, RED, BLUE, BLACK]


def test_a_target_is_drawn_as_an_image_the_right_way_up_and_used_again(batch):
    target = batch.transients.target(10, 20)
    batch.begin_pass(target=target.page, clear=packed("blue"))
    batch.box(0, 0, 10, 20, packed("red"))
    batch.begin_pass()
    batch.image(target, 50, 50, 100, 100)
    assert pixels_at(picture_from(batch), (10, 10), (90, 10), (10, 90)) == [RED, BLUE, BLUE]
    batch.begin(100, 100)
    assert batch.transients.target(10, 20) is target
    assert batch.transients.target(10, 20) is not target


@pytest.mark.parametrize(
    ("blend", "color"),
    [
        ("normal", (128, 64, 160)),
        ("add", (192, 128, 255)),
        ("multiply", (96, 64, 144)),
        ("screen", (160, 128, 208)),
    ],
)
def test_blend_modes_heed_alpha(batch, blend, color):
    batch.cover(packed((128, 128, 192)))
    batch.blend = blend_number(blend)
    batch.cover(packed((128, 0, 128, 128)))
    assert picture_from(batch).getpixel((5, 5)) == pytest.approx(color, abs=1.5)


def test_an_effect_has_its_own_uniforms_and_textures(batch):
    target = batch.transients.target(4, 4)
    batch.begin_pass(target=target.page, clear=packed("lime"))
    batch.begin_pass()
    source = """uniform float share; uniform sampler2D other;
        vec4 effect(vec4 color) { return mix(color, texture(other, vec2(0.5)), share); }"""
    for x, share in ((10, 0), (30, 1), (50, None)):
        batch.use_effect(
            None if share is None else Effect("mix", source, {"share": (share,), "other": target.page})
        )
        batch.box(x, 50, 10, 10, packed("red"))
    assert pixels_at(picture_from(batch), (10, 50), (30, 50), (50, 50)) == [RED, LIME, RED]


def test_a_wrong_effect_is_named_with_its_line_each_time(batch):
    batch.use_effect(Effect("wrong.glsl", own_lines("vec4 effect(vec4 color) {\n  return colour;\n}")))
    batch.cover(packed("red"))
    for _ in range(2):
        with pytest.raises(EcsGameError, match=r"wrong\.glsl:2: .*colour"):
            picture_from(batch)


def test_a_shared_page_takes_only_the_rows_that_it_fills_and_keeps_its_pictures_as_it_grows(batch):
    encoder, regions = Encoder(2048), []
    for color, height, rows in (("red", 20, 256), ("blue", 300, 512), ("lime", 1000, 2048)):
        regions.append(batch.atlas.add(Image.new("RGBA", (10, height), color)))
        batch.begin(100, 100)
        for number, region in enumerate(regions):
            batch.image(region, 10 + 20 * number, 50, 20, 100)
        commands = encoder.encode(batch, (0, 0, 100, 100), (100, 100)).commands
        assert [it[3] for it in commands if it[0] == "texture"] == [rows]
        seen = pixels_at(picture_from(batch), (10, 99), (30, 99), (50, 99))
        assert seen == [*[RED, BLUE, LIME][: len(regions)], *[BLACK] * (3 - len(regions))]
