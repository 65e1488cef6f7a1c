"""Where the engines run: a virtual environment for each set of peers, and a virtual screen."""

import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent

# Arcade pins an older pymunk, so it cannot share an environment with the newest.
REQUIREMENTS = {
    "peers": ["esper==3.9", "pyb2d3==0.11.1", "pygame-ce==2.5.8", "pyglet==2.1.19", "pymunk==7.4.0"],
    "paths": ["pathfinding==1.0.23", "tcod==21.2.5"],
    "atari": ["ale-py==0.12.1", "gymnasium>=1.0", "opencv-python-headless"],
    "arcade": ["arcade==3.3.3"],
}


class BenchmarkError(Exception):
    """A scene could not be measured."""


def python_of(environment: str | None) -> Path:
    """The interpreter of a peers' environment, which is made on first use. None is this one."""
    if environment is None:
        return Path(sys.executable)
    folder = ROOT / "build" / "benchmarks" / environment
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    wanted, installed = "\n".join(REQUIREMENTS[environment]), folder / "requirements.txt"
    if not installed.exists() or installed.read_text() != wanted:
        print(f"Installing {', '.join(REQUIREMENTS[environment])} in {folder}", file=sys.stderr)
        venv.create(folder, clear=True, with_pip=True)
        install = [str(python), "-m", "pip", "install", *REQUIREMENTS[environment]]
        pip = subprocess.run(install, capture_output=True, text=True)
        if pip.returncode:
            raise BenchmarkError(f"pip could not install the peers:\n{pip.stderr}")
        installed.write_text(wanted)
    return python


@contextmanager
def screen() -> Iterator[dict[str, str]]:
    """Environment variables for software OpenGL on a screen that no other window can cover.

    Without Xvfb, windows open on the desktop.
    """
    if not shutil.which("Xvfb"):
        yield {"LIBGL_ALWAYS_SOFTWARE": "1"}
        return
    readable, writable = os.pipe()
    command = ["Xvfb", "-displayfd", str(writable), "-screen", "0", "1600x900x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], pass_fds=[writable], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(writable)
            with os.fdopen(readable) as answer:
                number = answer.readline().strip()
            if not number:
                raise BenchmarkError("Xvfb did not start.")
            yield {"DISPLAY": f":{number}", "LIBGL_ALWAYS_SOFTWARE": "1", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()
