"""From the command to the first finished frame. Each program reports on that frame and ends there."""

import compileall
import subprocess
import sys
from pathlib import Path

from benchmarks.scene import Peer, Scene, Trial, require

SHOOTER = """
import os, sys
from ecsgame.hosts.desktop.display import Display
from ecsgame.hosts.opengl import gl
from ecsgame.cli.main import main

def show_and_end(display, batch, viewport, show=Display.show):
    show(display, batch, viewport)
    gl.glFinish()
    print("shown" if batch.count else "empty", flush=True)
    os._exit(0)

Display.show = show_and_end
sys.argv[1:] = ["run", "shooter"]
main()
"""

EMPTY_ARCADE_WINDOW = """
import os
import arcade

window = arcade.Window(500, 700, antialiasing=False)
window.clear()
window.flip()
window.ctx.finish()
print("shown", flush=True)
os._exit(0)
"""


def starting(program: str) -> Trial:
    reports: list[str] = []

    def start() -> None:
        reports.append(subprocess.check_output([sys.executable, "-c", program], text=True).strip())

    return Trial(start, lambda ticks: require(reports == ["shown"] * ticks, f"the program said {reports}"))


def starting_shooter(_: int) -> Trial:
    import ecsgame

    # pip has done this for Arcade, and does it for an installed ecsgame. A checkout may have no bytecode.
    compileall.compile_dir(Path(ecsgame.__file__).parent, quiet=1)
    return starting(SHOOTER)


SCENE = Scene(
    "from the command to `shooter`'s first frame, against an empty window",
    starting_shooter,
    1,
    [Peer("Arcade", lambda _: starting(EMPTY_ARCADE_WINDOW), 1, "arcade")],
    ticks=10,
    warm_up=0,
    needs_display=True,
)
