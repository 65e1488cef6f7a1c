"""Keys are known by their place, in any layout. X11 is driven for real; tests/wine does so for Windows."""

import json
import subprocess

import pytest

from tests.pictures import WHITE
from tests.windows import finish

pytestmark = pytest.mark.compiled_only

SCRIPT = """
from ecsgame import system
from ecsgame.core.controls import KEYS

@system
def listen(world, dt):
    for name in set(KEYS) - {"escape", "p"}:
        if world.input.pressed(f"key.{name}"):
            world.vars["pressed"] = sorted([*world.vars["pressed"], name])
        if world.input.released(f"key.{name}"):
            world.vars["released"] = sorted([*world.vars["released"], name])
    if world.input.pressed("key.end"):
        world.scenes.quit()
"""
# X11's codes for the keys that a US keyboard labels so.
CODES = {"w": 25, "a": 38, "s": 39, "d": 40, "z": 52, "2": 11, "minus": 20, "grave": 49, "semicolon": 47}
SHIFT, TAB, ALT, ALT_GR, KEYPAD_4, EQUALS = 50, 23, 64, 108, 83, 21


@pytest.fixture
def type_in(desktop, write_game):
    """Runs xdotool's commands in a layout, and gives the keys that a game heard. Each must be released."""

    def run(layout, *commands):
        subprocess.run(["setxkbmap", *layout.split()], env=desktop.environment, check=True)
        game = "vars = { pressed = [], released = [] }"
        folder = write_game(game, "title = 'Keys'\nbackground = 'white'", script=SCRIPT)
        program = desktop.python("-m", "ecsgame", "run", folder, "--dump", "-")
        desktop.window("Keys").wait_for_pixel((5, 5), WHITE)
        for command in commands:
            desktop.xdotool(*command.split())
        desktop.xdotool("sleep", 0.3, "key", "End")
        heard = json.loads(finish(program))["vars"]
        pressed, released = ([it for it in heard[kind] if it != "end"] for kind in ("pressed", "released"))
        assert released == pressed
        return pressed

    return run


def tap(*codes):
    return " ".join(f"keydown {code} keyup {code}" for code in codes)


@pytest.mark.parametrize("layout", ["us", "ru", "fr", "de"])
def test_a_key_is_the_same_in_every_layout_with_or_without_shift(type_in, layout):
    places = {**CODES, "tab": TAB, "4": KEYPAD_4, "alt": ALT}
    shifted = [f"keydown {SHIFT}", tap(*places.values()), f"keyup {SHIFT}"]
    assert type_in(layout, tap(*places.values()), *shifted) == sorted([*places, *places, "shift"])


@pytest.mark.parametrize(("modifier", "name"), [(SHIFT, "shift"), (ALT_GR, "alt")])
def test_a_key_comes_up_though_a_modifier_went_down_meanwhile(type_in, modifier, name):
    two = CODES["2"]
    commands = [f"keydown {two} keydown {modifier}", f"keyup {two} keyup {modifier}", tap(two)]
    assert type_in("de", *commands) == ["2", "2", name]


def test_a_held_key_is_pressed_once(type_in):
    assert type_in("ru", f"keydown {CODES['w']} sleep 1 keyup {CODES['w']}") == ["w"]


def test_plus_is_within_reach_without_a_keypad(type_in):
    assert type_in("us", tap(EQUALS)) == ["equals", "plus"]


def test_a_players_own_swap_of_caps_lock_is_kept(type_in):
    assert type_in("us -option ctrl:nocaps", tap(66)) == ["ctrl"]
