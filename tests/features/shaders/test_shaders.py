import pytest

from ecsgame import (
    Box,
    CameraShader,
    EcsGameError,
    Figure,
    Hud,
    Light,
    Position,
    Rotation,
    Shader,
    Sprite,
    Tween,
    World,
)
from ecsgame.cli.game_files import GameFiles
from ecsgame.core.assets import Assets, bundled_folder
from ecsgame.game.live.watching import Watcher
from ecsgame.hosts.gpu import _link
from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.hosts.opengl import gl
from ecsgame.render.commands import WEB_HEADER, Encoder, explain_refusal
from tests.pictures import BLACK, BLUE, LIME, RED, WHITE, batch_of, colors_in, lit_area, picture_of, pixels_at

INVERT = "vec4 effect(vec4 color) { return vec4(1.0 - color.rgb, color.a); }"
FILL = "uniform vec3 color = vec3(1.0, 0.0, 0.0);\nvec4 effect(vec4 old) { return vec4(color, old.a); }"
LEVEL = "uniform float amount;\nvec4 effect(vec4 color) { return vec4(vec3(amount), 1.0); }"
SQUARE = "[[entity]]\ntags = ['it']\nPosition = { x = 50, y = 50 }\nFigure = { box = [40, 40] }\n"


@pytest.fixture
def world(tmp_path):
    world = World(size=(100, 100))
    world.assets = Assets(tmp_path)
    return world


@pytest.fixture
def glsl(tmp_path):
    def save(text, name="test.glsl"):
        (tmp_path / name).write_bytes(text.encode())
        return name

    return save


def middle(world):
    return world.screenshot().getpixel((50, 50))


def test_only_the_sprite_that_has_a_shader_is_drawn_through_it(world, glsl, image_file):
    image = image_file("red", cell=10)
    for x in range(10, 100, 20):
        world.spawn(Position(x, 50), Sprite(image), *[Shader(glsl(INVERT))] * (x in (10, 70)))
    cyan = (0, 255, 255)
    assert pixels_at(picture_of(world), *((x, 50) for x in range(10, 100, 20))) == [cyan, RED, RED, cyan, RED]


def test_neighbours_with_equal_uniforms_share_a_draw_call(world, glsl, image_file):
    image = image_file("red")
    for x in range(20):
        world.spawn(Position(x, 50), Sprite(image), Shader(glsl(LEVEL), {"amount": x // 10}))
    assert len(batch_of(world).runs) == 2


@pytest.mark.parametrize("over_camera", [False, True])
def test_uv_runs_from_the_top_left_and_size_is_in_game_pixels(world, glsl, image_file, over_camera):
    file = glsl(
        "vec4 effect(vec4 c) { return vec4(picture(UV.yx).r, step(0.5, UV.y), SIZE.x / 255.0, 1.0); }"
    )
    shader = CameraShader(file) if over_camera else Shader(file)
    world.spawn(Position(50, 50), Sprite(image_file("black red", "black black", cell=50)), shader)
    found = pixels_at(picture_of(world, scale=2), (150, 50), (50, 150))
    assert found == [(0, 0, 100), (255, 255, 100)]


def test_uniforms_have_defaults_and_take_colours_and_images(world, glsl, image_file):
    shader = Shader(glsl(FILL))
    entity = world.spawn(Position(50, 50), Figure(Box(40, 40)), shader)
    assert middle(world) == RED
    shader.color = "blue"
    assert middle(world) == BLUE
    file = glsl("uniform sampler2D image; vec4 effect(vec4 c) { return texture(image, UV); }", "image.glsl")
    world.add(entity, Shader(file, {"image": image_file("lime")}))
    assert middle(world) == LIME


def test_a_shader_may_use_names_that_the_engines_own_use(world, glsl):
    file = glsl("""uniform float size, frame = 1.0, turn;  // größe
        float outlined(float point) { return point; }
        vec4 effect(vec4 fill) { float pixel = outlined(size); return vec4(pixel, frame, turn, fill.a); }""")
    world.spawn(Position(50, 50), Figure(Box(40, 40)), Shader(file, {"size": 0.2}))
    assert middle(world) == (51, 255, 0)


def test_a_file_may_have_a_bom_crlf_and_a_version(world, glsl):
    world.spawn(CameraShader(glsl("\ufeff#version 330 core\r\n" + FILL.replace("\n", "\r\n"))))
    assert middle(world) == RED


def test_uniforms_tween_and_are_restored(world, glsl):
    world.spawn(
        CameraShader(glsl(LEVEL), {"amount": 0}),
        Tween("CameraShader.amount", to=1, duration=1, ease="linear"),
    )
    world.step(30)
    snapshot = world.snapshot()
    assert middle(world)[0] == pytest.approx(128, abs=5)
    world.step(40)
    assert middle(world) == WHITE
    world.restore(snapshot)
    assert middle(world)[0] == pytest.approx(128, abs=5)


def test_rules_set_read_and_tween_uniforms_of_one_entity_alone(game_from, glsl):
    glsl(FILL + "\nuniform float amount;")
    game = game_from("""
        [vars]
        seen = 0
        [prefab.square]
        Figure = { box = [20, 20] }
        Shader = { file = "test.glsl", uniforms = { color = "red", amount = "1 + 1" } }
        [[entity]]
        prefab = "square"
        tags = ["it"]
        Position = { x = 50, y = 50 }
        [[entity]]
        prefab = "square"
        Position = { x = 10, y = 10 }
        [[rule]]
        on = "start"
        tag = "it"
        do = [
          { set = "it.Shader.amount", to = "it.Shader.amount + 1" },
          { set = "seen", to = "it.Shader.amount" },
          { tween = "it.Shader.color", to = "'blue'", duration = 0.1 },
        ]
    """)
    game.step(10)
    assert pixels_at(game.screenshot(), (50, 50), (10, 10)) == [BLUE, RED]
    assert game.vars["seen"] == 3


def test_time_is_the_worlds(world, glsl):
    world.spawn(CameraShader(glsl("vec4 effect(vec4 c) { return vec4(TIME); }")))
    world.step(60)
    assert middle(world) == WHITE


def test_camera_shaders_apply_in_order_and_reach_the_hud_only_with_a_hud(world, glsl):
    world.spawn(Position(10, 10), Figure(Box(10, 10), fill="blue"), Hud())
    world.spawn(CameraShader(glsl(FILL)))
    last = world.spawn(CameraShader(glsl(INVERT, "invert.glsl")))
    assert pixels_at(world.screenshot(), (50, 50), (10, 10)) == [(0, 255, 255), BLUE]
    world.add(last, Hud())
    assert pixels_at(world.screenshot(), (50, 50), (10, 10)) == [(0, 255, 255), (255, 255, 0)]


def test_a_shader_on_a_camera_or_for_its_tag_leaves_the_other_alone(game_from, glsl):
    glsl(FILL)
    game = game_from("""
        [[entity]]
        Camera = { viewport = [0, 0, 0.3, 1] }
        CameraShader = { file = "test.glsl" }
        [[entity]]
        Camera = { viewport = [0.3, 0, 0.4, 1] }
        [[entity]]
        tags = ["right"]
        Camera = { viewport = [0.7, 0, 0.3, 1] }
        [[entity]]
        CameraShader = { file = "test.glsl", camera = "right", uniforms = { color = "blue" } }
    """)
    left, between, right = pixels_at(game.screenshot(), (15, 50), (50, 50), (85, 50))
    assert (left, right) == (RED, BLUE)
    assert between not in (RED, BLUE)


def test_a_glsl_error_gives_its_file_and_line(world, glsl):
    text = "/* two\nlines */\nuniform float a =\n 1.0;\nvec4 effect(vec4 c) {\n  return colour;\n}"
    world.spawn(CameraShader(glsl(text)))
    with pytest.raises(EcsGameError, match=r"test\.glsl:6: .*colour"):
        world.screenshot()


@pytest.mark.parametrize(
    "log",
    ["0:10003(9): error: oops", "0(10003) : error C1008: oops", "WARNING: 0:1: so\nERROR: 0:10003: oops\n"],
)
def test_each_make_of_driver_is_understood(log):
    assert explain_refusal("a.glsl", log) == "a.glsl:3: oops"


@pytest.mark.parametrize(
    ("text", "uniforms", "message"),
    [
        (LEVEL, "amout = 1", "Did you mean amount"),
        (LEVEL, "amount = [1, 2]", "amount is a float"),
        (FILL, "color = 'rde'", "red"),
        ("\nuniform int n;" + INVERT, "", r"test\.glsl:2: .*not int"),
        ("uniform vec2 a = vec2(sin(1.0));" + INVERT, "", "plain numbers"),
        ("uniform sampler2D image;" + INVERT, "", "needs an image"),
        ("// é\nfloat\xa0a = \u22121.0;" + INVERT, "", "test.glsl:2: '\u2212' may stand only in a comment"),
        ("void main() {}", "", "must define vec4 effect"),
        ("#pragma margin wide\n" + INVERT, "", r"test\.glsl:1: #pragma margin"),
        ("#pragma blur 4\n" + INVERT, "", "only a CameraShader"),
    ],
)
def test_mistakes_are_found_as_the_game_loads(game_from, glsl, text, uniforms, message):
    with pytest.raises(EcsGameError, match=message):
        game_from(SQUARE + f'Shader = {{ file = "{glsl(text)}", uniforms = {{ {uniforms} }} }}')


def test_a_tween_of_a_uniform_that_has_no_value_says_so(world, glsl):
    world.spawn(Shader(glsl(LEVEL)), Tween("Shader.amount", to=1))
    with pytest.raises(EcsGameError, match="Give it a value in `uniforms`"):
        world.step()


def test_a_saved_shader_is_reloaded_and_packed(game_from, glsl, tmp_path):
    game = game_from(SQUARE + f'Shader = {{ file = "{glsl(FILL)}" }}')
    watcher = Watcher(game)
    assert game.screenshot().getpixel((50, 50)) == RED
    glsl(INVERT)
    assert [watcher.has_news(), watcher.has_news()] == [False, True]
    assert watcher.reload().restart is None
    assert game.screenshot().getpixel((50, 50)) == BLACK
    assert tmp_path / "test.glsl" in GameFiles(game.definition).named


@pytest.mark.parametrize("angle", [0, 90, 30])
def test_outline_reaches_beyond_the_image(world, image_file, angle):
    shader = Shader("outline.glsl", {"thickness": 4, "color": "red"})
    world.spawn(Position(50, 50), Rotation(angle), Sprite(image_file("blue", cell=20)), shader)
    picture = picture_of(world)
    assert picture.getpixel((50, 50)) == BLUE
    assert lit_area(picture) == pytest.approx(4 * 20 * 4 + 3.14 * 16, rel=0.1)


def test_dissolve_goes_from_whole_to_nothing(world):
    shader = Shader("dissolve.glsl")
    world.spawn(Position(50, 50), Figure(Box(100, 100)), shader)
    areas = []
    for shader.amount in (0, 0.4, 0.6, 1):
        areas.append(lit_area(picture_of(world)))
    assert areas[0] == 10_000 > areas[1] > areas[2] > areas[3] == 0


@pytest.mark.parametrize("scale", [1, 3])
def test_bloom_spreads_only_what_is_bright(world, scale):
    world.spawn(Position(25, 25), Figure(Box(20, 20)))
    world.spawn(Position(75, 75), Figure(Box(20, 20), fill="#606060"))
    world.spawn(CameraShader("bloom.glsl"))
    points = [(x * scale, y * scale) for x, y in ((40, 25), (25, 40), (60, 75), (90, 25))]
    right, below, by_grey, far = pixels_at(picture_of(world, scale=scale), *points)
    assert right[0] == pytest.approx(below[0], abs=2)
    assert 30 < right[0] < 70
    assert by_grey == far == BLACK


def test_vignette_darkens_the_corners(world):
    world.spawn(Position(50, 50), Figure(Box(100, 100)), CameraShader("vignette.glsl"))
    centre, corner = pixels_at(picture_of(world), (50, 50), (0, 0))
    assert centre == WHITE
    assert corner[0] < 120


def test_crt_has_scan_lines_and_black_corners(world):
    world.spawn(Position(50, 50), Figure(Box(100, 100), fill="gray"), CameraShader("crt.glsl"))
    picture = picture_of(world)
    assert picture.getpixel((0, 0)) == BLACK
    assert len(colors_in(picture.crop((50, 48, 51, 51)))) > 1


def test_every_bundled_shader_and_the_lights_are_valid_as_300_es(world):
    world.spawn(Position(50, 50), Light(shadows=True))
    files = sorted(bundled_folder("assets").glob("*.glsl"))
    for file in files:
        world.spawn(CameraShader(file.name))
    commands = Encoder(4096).encode(batch_of(world), (0, 0, 100, 100), (100, 100)).commands
    programs = [command[2:] for command in commands if command[0] == "program"]
    assert len(programs) > len(files) == 5
    with offscreen_gpu():
        for label, vertex, fragment in programs:
            assert _link(gl.glCreateProgram(), WEB_HEADER + vertex, WEB_HEADER + fragment) is None, label
