"""Every sample, from the gallery's pages."""

import random
import subprocess
import sys

import pytest

from ecsgame import Game
from ecsgame.cli.web.bundles import under
from ecsgame.cli.web.runtime import Runtime
from ecsgame.cli.web.site import write_files
from ecsgame.data.finding import bundled_games
from ecsgame.game.recorder import Recorder
from scripts.pack_samples import gallery_files
from tests.web.tabs import share_that_differs

TICKS = 240
CONTROLS = ("left", "right", "up", "down", "jump", "mouse.left")
REPLAY = """
from pathlib import Path
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay
Path("/tmp/desktop").write_text(text, encoding="utf-8")
recording = read_recording(Path("/tmp/desktop"))
replay = Replay(recording, recording.find_game())
while not replay.finished:
    replay.step()
game = replay.game
"""
FOX = """
from ecsgame import Position
place = lambda: [*game.world.get(game.world.tagged("fox")[0], Position)]
"""


@pytest.fixture(scope="module", autouse=True)
def gallery(site):
    runtime = Runtime()
    assert runtime.is_compiled, "run scripts/build_web.py first"
    write_files(under("samples", gallery_files(runtime)), site)


def play_at_random(game):
    dice = random.Random(5)
    for tick in range(TICKS):
        if tick in (5, 45):
            game.input.press("confirm")
            game.input.release("confirm")
        if tick > 45 and tick % 6 == 0:
            dice.choice([game.input.press, game.input.release])(dice.choice(CONTROLS))
            game.input.move_pointer(*(dice.uniform(0, side) for side in game.size))
        game.step()


@pytest.mark.parametrize("name", bundled_games())
def test_a_recording_from_the_desktop_gives_the_same_digest_and_picture(name, open_tab, tmp_path):
    game = Game.load(name, seed=7)
    recorder = Recorder(game, tmp_path / "recording")
    play_at_random(game)
    recorder.close()

    tab = open_tab(f"samples/{name}")
    tab.advance()
    assert tab.complaints == []
    tab.run(REPLAY, text=(tmp_path / "recording").read_text("utf-8"))
    assert tab.ask("[replay.difference, game.world.digest()]") == [None, game.world.digest()]

    # Some samples show how long a tick takes.
    game.world._tick_seconds = 0.0
    tab.run("game.world._tick_seconds = 0.0")
    drawn, expected = tab.picture(), game.screenshot()
    drawn.save(tmp_path / "browser.png")
    expected.save(tmp_path / "desktop.png")
    assert share_that_differs(drawn, expected) < 0.002
    assert tab.ask("__import__('ecsgame').COMPILED")
    assert tab.complaints == []


def test_the_gallery_leads_to_every_sample(profile, address):
    with profile.new_page() as page:
        page.goto(f"{address}/samples/index.html")
        links = page.eval_on_selector_all("a", "links => links.map(it => it.getAttribute('href'))")
        assert page.evaluate("document.images.length && [...document.images].every(it => it.naturalWidth)")
    assert links == [f"{name}/index.html" for name in bundled_games()]


def test_keys_play_in_real_time_and_the_desktop_replays_it(open_tab, tmp_path):
    tab = open_tab("samples/platformer", by_hand=False)
    tab.run(FOX)

    def wait_ticks(ticks):
        tab.wait_until(f"player.host.session.game.tick > {tab.ask('game.tick') + ticks}")

    wait_ticks(2)
    tab.page.keyboard.press("Enter")
    wait_ticks(70)
    start, _ = tab.ask("place()")
    tab.page.keyboard.down("ArrowRight")
    wait_ticks(30)
    tab.page.click("#pause")
    tab.wait_until("player.host.session.paused")
    assert tab.ask("place()")[0] > start + 80

    with tab.page.expect_download() as download:
        tab.page.click("#recording")
    download.value.save_as(recording := tmp_path / "recording")
    command = [sys.executable, "-m", "ecsgame", "replay", recording, "--headless"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert f"replayed {tab.ask('game.tick')} ticks, with no difference" in result.stderr
    assert tab.complaints == []


def test_two_fingers_run_and_jump_on_a_dense_screen(open_tab, tmp_path):
    phone = {"viewport": {"width": 640, "height": 320}, "device_scale_factor": 1.5}
    tab = open_tab("samples/platformer", has_touch=True, is_mobile=True, **phone)
    device = tab.page.context.new_cdp_session(tab.page)

    def touch(*places):
        points = []
        for selector, across in places:
            box = tab.page.locator(selector).bounding_box()
            x, y = box["x"] + across * box["width"], box["y"] + box["height"] / 2
            points.append({"id": len(points), "x": x, "y": y})
        kind = "touchStart" if points else "touchEnd"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def pass_time(seconds):
        tab.page.evaluate(f"advance({round(seconds * 10)}, 100)")

    tab.run(FOX)
    pass_time(0.3)
    tab.page.screenshot(path=tmp_path / "title.png")
    tab.page.touchscreen.tap(320, 165)
    pass_time(2)
    x, y = tab.ask("place()")
    touch(("#pad", 0.9), ("#buttons >> text=jump", 0.5))
    pass_time(0.3)
    moved_x, moved_y = tab.ask("place()")
    assert moved_x > x + 10 and moved_y < y - 10
    tab.page.screenshot(path=tmp_path / "playing.png")
    touch()
    pass_time(0.2)
    assert tab.ask("[sorted(host.session.held), host.screen.size]") == [[], [960, 480]]
    assert tab.complaints == []
