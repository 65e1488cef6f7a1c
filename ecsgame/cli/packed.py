"""How a packed game starts."""

import ctypes
import sys
from io import StringIO
from pathlib import Path

from ecsgame.cli.main import USERS_MISTAKE, main

LONGEST_MESSAGE = 1500
ERROR_ICON = 0x10


def start(game: Path) -> int:
    # Started by a double click on Windows, it has no console, and would end without a word of why.
    unseen = StringIO()
    sys.stderr = sys.stderr or unseen
    status = main(["run", str(game), *sys.argv[1:]])
    if sys.platform == "win32" and status == USERS_MISTAKE and (message := unseen.getvalue()):
        title = Path(sys.executable).stem
        ctypes.windll.user32.MessageBoxW(None, message[-LONGEST_MESSAGE:], title, ERROR_ICON)
    return status
