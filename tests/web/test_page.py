"""One game that notes all that it is told, packed as a maker with no compiler would pack it."""

import io
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from ecsgame import Game
from ecsgame.cli.main import main
from tests.web.tabs import share_that_differs

TITLE = "</script><b>Probe</b> & $title <!--"
FILES = {
    "game.toml": f"""
[game]
format = 1
title = "{TITLE}"
size = [400, 300]
script = "game.py"
plugins = ["afterimages"]
[saved]
best = 0
[vars]
name = ""
[[entity]]
Position = {{ x = 200, y = 40 }}
Text = {{ text = "Ёж 你好 שלום مرحبا", size = 32, outline = "navy" }}
[[entity]]
Position = {{ x = 200, y = 170 }}
Sprite = {{ image = "photo.jpg" }}
[[rule]]
on = "input"
input = "key.b"
do = [{{ set = "best", to = 7 }}, {{ save_slot = "one" }}]
""",
    "game.py": """
from ecsgame import system

heard = []


@system
def listen(world, dt):
    world.input.typed()
    heard.extend(event for event in world.input.applied)
    if world.input.pressed("key.m"):
        world.audio.play("coin.wav", pan=-1)
        world.audio.play_music("music_space.ogg")
    if world.input.pressed("key.x"):
        raise ValueError("<i>no</i> luck")
""",
}
PADS = """
globalThis.pads = [];
globalThis.shaken = [];
navigator.getGamepads = () => pads;
globalThis.plugIn = (index) => (pads[index] = {
  index, connected: true, axes: [0, 0, 0, 0],
  buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
  vibrationActuator: { playEffect: async (kind, effect) => shaken.push([index, effect]) },
});
"""
# Puts a meter on each side of all that goes to the speakers.
METERS = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to, ...rest) {
  if (to instanceof AudioDestinationNode) {
    globalThis.meter ??= new AnalyserNode(this.context);
    connect.call(this, meter);
  }
  return connect.call(this, to, ...rest);
};
globalThis.loudness = () => {
  const samples = new Float32Array(2048);
  globalThis.meter?.getFloatTimeDomainData(samples);
  return Math.max(...samples);
};
"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def probe(tmp_path_factory, site):
    folder, installed = tmp_path_factory.mktemp("games") / "probe", tmp_path_factory.mktemp("installed")
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    Image.effect_mandelbrot((120, 90), (-2, -1, 1, 1), 30).convert("RGB").save(folder / "photo.jpg")
    shutil.copy(Path(__file__).parents[2] / "examples/afterimages/ecsgame_afterimages.py", installed)
    (about := installed / "afterimages-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: afterimages\nVersion: 1\nRequires-Dist: ecsgame\n")
    (about / "entry_points.txt").write_text("[ecsgame.plugins]\nafterimages = ecsgame_afterimages:plugin\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(installed)
        patch.setattr("ecsgame.cli.web.engine.built_wheels", lambda: installed)
        out = installed / "dist"
        assert main(["pack", str(folder), "--web", "--out", str(out)]) == 0
        # What is played is the zip, as itch.io would unpack it.
        ZipFile(out / "probe.zip").extractall(site / "probe")
        yield folder


@pytest.fixture
def open_probe(probe, open_tab):
    return lambda *scripts: open_tab("probe", *scripts)


def heard(tab):
    tab.advance(6)
    return tab.ask("[game.script.heard.pop(0) for _ in list(game.script.heard)]")


def test_it_shows_what_the_desktop_does_and_keeps_its_saves(probe, open_probe, tmp_path):
    tab = open_probe()
    assert [tab.page.title(), tab.cover()[0], tab.page.locator("b").count()] == [TITLE, TITLE, 0]
    assert not tab.ask("__import__('ecsgame').COMPILED")
    (drawn := tab.picture()).save(tmp_path / "browser.png")
    assert share_that_differs(drawn, Game.load(probe).screenshot()) < 0.002

    # These letters are in none of the game's files.
    tab.run("from ecsgame import Position, Text")
    tab.run("game.world.spawn(Position(200, 260), Text('山雨', size=32, outline='red'))")
    (drawn := tab.picture()).save(tmp_path / "typed.png")
    one, other = (drawn.crop((left, 230, left + 32, 290)) for left in (168, 200))
    assert one.getbbox() and share_that_differs(one, other) > 0.05

    tab.page.keyboard.press("KeyB")
    tab.advance(3)
    tab.reload()
    assert tab.ask("[game.vars['best'], list(game._slots.labels)]") == [7, ["one"]]
    assert tab.complaints == []


def test_devices(open_probe):
    tab = open_probe(PADS, METERS)
    page, device = tab.page, tab.page.context.new_cdp_session(tab.page)
    tab.advance()

    # On a French keyboard, the key in the place of W types z.
    for kind in ("keyDown", "keyUp"):
        device.send("Input.dispatchKeyEvent", {"type": kind, "code": "KeyW", "key": "z"})
    assert heard(tab) == [["press", "key.w"], ["type_text", "z"], ["release", "key.w"]]
    for code, control in {"PageUp": "page_up", "ShiftRight": "shift", "NumpadEnter": "enter"}.items():
        page.keyboard.press(code)
        assert heard(tab) == [["press", f"key.{control}"], ["release", f"key.{control}"]]
    page.evaluate("player.keyboard.follow(true)")
    device.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    page.keyboard.insert_text("你")
    assert heard(tab) == [["type_text", "你"]]

    page.set_viewport_size({"width": 1000, "height": 600})
    tab.advance()
    page.mouse.click(300, 100, button="right")
    assert heard(tab) == [["move_pointer", 100, 50], ["press", "mouse.right"], ["release", "mouse.right"]]
    page.set_viewport_size({"width": 400, "height": 300})
    page.evaluate("picture.dispatchEvent(new WheelEvent('wheel', { deltaY: -120 }))")
    assert ["press", "mouse.wheel_up"] in heard(tab)

    page.evaluate("plugIn(1); plugIn(3); pads[3].buttons[0].pressed = true; pads[1].axes[0] = -1")
    tab.advance()
    asked = "[game.input.held(it) for it in ('pad1.a', 'pad2.a', 'pad.a', 'pad1.left_stick_left')]"
    assert tab.ask(asked) == [False, True, True, True]
    tab.run("game.input.rumble(0.5, duration=0.25, pad=2)")
    tab.advance()
    [[index, effect]] = page.evaluate("shaken")
    assert (index, effect["strongMagnitude"], effect["duration"]) == (3, 0.5, 250)
    page.evaluate("pads[3] = null")
    tab.advance()
    assert tab.ask(asked) == [False, False, False, True]

    page.keyboard.press("KeyM")
    tab.advance()
    assert {(Path(it["path"]).name, it["right"] > 0) for it in tab.ask("host.sound.voices")} == {
        ("coin.wav", False),
        ("music_space.ogg", True),
    }
    tab.wait_until("loudness() > 0.01")
    tab.wait_until("advance(1) || player.host.sound.voices.length === 1")

    page.keyboard.down("KeyA")
    page.evaluate(HIDE, True)
    tab.wait_until("player.speaker.context.state === 'suspended'")
    page.evaluate(HIDE, False)
    before = tab.ask("game.tick")
    page.evaluate("advance(1, 60_000)")
    assert tab.ask("[game.tick, 'key.a' in host.session.held]") == [before, False]

    page.keyboard.press("F11")
    tab.advance()
    tab.wait_until("document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")
    tab.advance()
    assert not tab.ask("host.program.fullscreen")
    assert tab.complaints == []

    page.keyboard.press("KeyX")
    tab.advance()
    heading, message = tab.cover()
    assert heading == "The game has stopped"
    assert message.startswith("probe/game.py:15: ValueError: <i>no</i> luck")
    assert page.is_visible("text=Download a recording")


def test_a_lost_context_is_explained(open_probe):
    tab = open_probe()
    tab.page.evaluate("player.display.gpu.gl.getExtension('WEBGL_lose_context').loseContext()")
    tab.wait_until("document.body.dataset.state === 'failed'")
    assert tab.cover()[0] == "The picture was lost"


def test_a_browser_without_webgl_2_is_told_so(open_probe):
    assert open_probe("HTMLCanvasElement.prototype.getContext = () => null").cover()[0].endswith("WebGL 2")


def test_a_file_that_was_not_uploaded_is_named(probe, site, open_tab):
    shutil.copytree(site / "probe", site / "partial", ignore=shutil.ignore_patterns("engine.bin"))
    assert "engine.bin: the server answered 404" in open_tab("partial").cover()[1]


OPERATIONS = [
    "picture",
    "picture.convert('RGBa')",
    "picture.convert('RGBa').convert('RGBA')",
    "picture.convert('L')",
    "picture.crop((-3, 5, 20, 40))",
    *(f"picture.resize((13, 50), Image.Resampling.{it})" for it in ("NEAREST", "BOX", "BILINEAR")),
    *(f"picture.getchannel('G').resize((50, 38), Image.Resampling.{it})" for it in ("BICUBIC", "LANCZOS")),
    "picture.getchannel('A').reduce(4)",
    "ImageOps.expand(picture.getchannel('A'), 2).filter(ImageFilter.MaxFilter(3))",
    *(f"ImageChops.{it}(picture, other)" for it in ("multiply", "difference", "lighter", "darker")),
    "(it := picture.copy(), it.paste(other, (3, -2), picture.getchannel('R')))[0]",
    "(it := picture.copy(), it.alpha_composite(other, (1, 0)))[0]",
    "Image.frombytes('RGBa', (5, 4), picture.tobytes(), 'raw', 'BGRa', 24)",
    "(it := ImageOps.expand(picture, 3)).crop(it.getbbox())",
    "Image.open(io.BytesIO(bytes.fromhex(indexed))).convert('RGBA')",
]
SETTING = """
import io
from PIL import Image, ImageChops, ImageFilter, ImageOps
picture = Image.open(io.BytesIO(bytes.fromhex(file))).convert("RGBA")
other = Image.merge("RGBA", picture.split()[::-1])
"""


def test_the_stand_in_for_pillow_agrees_with_pillow(open_probe):
    def as_png(picture):
        picture.save(file := io.BytesIO(), "PNG")
        return file.getvalue().hex()

    picture = Image.open(Path(__file__).parents[2] / "assets/enemy.png").convert("RGBA").resize((32, 24))
    picture.putalpha(picture.getchannel("A").point(lambda level: 128 + level // 2))
    names = {"file": as_png(picture), "indexed": as_png(picture.quantize(12))}
    tab = open_probe()
    tab.run(SETTING, **names)
    exec(SETTING, names)
    for operation in OPERATIONS:
        ours, theirs = tab.ask(f"list(({operation}).tobytes())"), eval(operation, names).tobytes()
        assert max(abs(one - other) for one, other in zip(ours, theirs, strict=True)) <= 2, operation
