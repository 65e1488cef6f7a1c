"""Real windows on a virtual X server, driven by real mouse and key events.

Import the `desktop` fixture into a conftest.py. Programs run in their own processes, as a player starts them.
"""

import os
import select
import shutil
import subprocess
import sys
import textwrap
import time

import pytest
from PIL import ImageGrab

SCREEN = (1600, 900)
# Seconds. Generous, because a passing test never waits it out.
PATIENCE = 60


def wait_for(condition, what):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Desktop:
    """An X server with no window manager, so windows have no frames and open at the top left."""

    def __init__(self, *server_options):
        readable, writable = os.pipe()
        screen = ["-screen", "0", "{}x{}x24".format(*SCREEN)]
        command = ["Xvfb", "-displayfd", str(writable), *screen, "-nolisten", "tcp", "-noreset"]
        self._server = subprocess.Popen(
            [*command, *server_options], pass_fds=[writable], stderr=subprocess.DEVNULL
        )
        os.close(writable)
        with os.fdopen(readable) as answer:
            assert select.select([answer], [], [], PATIENCE)[0], "Xvfb did not start"
            self.display = f":{answer.readline().strip()}"
        self.environment = {**os.environ, "DISPLAY": self.display}
        self._programs = []
        self.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)

    def python(self, *arguments, **environment):
        """Starts Python with these arguments, such as "-m", "ecsgame", "run", "shooter"."""
        program = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env={**self.environment, **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._programs.append(program)
        return program

    def window(self, title):
        """Waits for a window with exactly this title, and gives it the keyboard."""

        def search():
            running = any(program.poll() is None for program in self._programs)
            assert running, self._programs[-1].communicate()[1]
            return self.xdotool("search", "--onlyvisible", "--name", f"^{title}$", check=False).split()

        window = Window(self, wait_for(search, f"a window called {title}")[0])
        window.focus()
        return window

    def picture(self, box=None):
        return ImageGrab.grab(box, xdisplay=self.display)

    def set_dpi(self, dpi):
        """As a desktop does for a dense screen, before programs start."""
        self.xlib(f"""
            text = b"Xft.dpi: {dpi}"
            names = [xlib.XInternAtom(display, name, False) for name in (b"RESOURCE_MANAGER", b"STRING")]
            data = (ctypes.c_ubyte * len(text))(*text)
            xlib.XChangeProperty(display, xlib.XDefaultRootWindow(display), *names, 8, 0, data, len(text))
        """)

    def xlib(self, statements):
        """Runs what xdotool cannot do, with `xlib` and an open `display`."""
        opening = "import ctypes\nfrom pyglet.libs.x11 import xlib\ndisplay = xlib.XOpenDisplay(None)"
        script = f"{opening}{textwrap.dedent(statements)}xlib.XCloseDisplay(display)"
        subprocess.run([sys.executable, "-c", script], env=self.environment, check=True)

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        options = {"capture_output": True, "text": True, "timeout": PATIENCE}
        return subprocess.run(command, env=self.environment, check=check, **options).stdout

    def close(self):
        for process in (*self._programs, self._server):
            process.terminate()
            process.communicate()


class Window:
    def __init__(self, desktop, number):
        self.desktop = desktop
        self.number = number

    @property
    def box(self):
        """Left, top, right and bottom on the screen."""
        lines = self.desktop.xdotool("getwindowgeometry", "--shell", self.number).split()
        place = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return place["X"], place["Y"], place["X"] + place["WIDTH"], place["Y"] + place["HEIGHT"]

    def focus(self):
        self.desktop.xdotool("windowfocus", self.number)

    def blur(self):
        """Takes the keyboard away, as switching to another program does."""
        self.desktop.xdotool("windowfocus", 0)

    def close(self):
        """Asks it to close, as its close button does."""
        self.desktop.xlib(f"""
            event = xlib.XEvent()
            event.xclient.type, event.xclient.format = xlib.ClientMessage, 32
            event.xclient.window = {self.number}
            event.xclient.message_type = xlib.XInternAtom(display, b"WM_PROTOCOLS", False)
            event.xclient.data.l[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False)
            xlib.XSendEvent(display, {self.number}, False, 0, ctypes.byref(event))
        """)

    def resize(self, width, height):
        self.desktop.xdotool("windowsize", self.number, width, height)

    def move_pointer(self, x, y):
        self.desktop.xdotool("mousemove", "--window", self.number, x, y)

    def click(self, x, y, button=1):
        """Presses and releases with no time in between."""
        self.desktop.xdotool(
            "mousemove", "--window", self.number, x, y, "mousedown", button, "mouseup", button
        )

    def key(self, name):
        """Taps a key by its X name, such as "F5", "Escape" or "space"."""
        self.desktop.xdotool("key", name)

    def picture(self):
        return self.desktop.picture(self.box)

    def wait_for_pixel(self, point, color):
        wait_for(lambda: self.picture().getpixel(point) == color, f"{color} at {point}")


def finish(program):
    """What the program printed, once it has ended well."""
    output, errors = program.communicate(timeout=PATIENCE)
    assert program.returncode == 0, errors
    return output


@pytest.fixture
def desktop(tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("driving a window needs Xvfb and xdotool")
    desktop = Desktop()
    desktop.environment["XDG_DATA_HOME"] = str(tmp_path)  # where games save
    yield desktop
    desktop.close()
