"""Parses the command line, runs one command, and turns a user's mistake into a message and exit status 2."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from ecsgame.core.collector import loading_code
from ecsgame.errors import EcsGameError

# Each is a module here with add_arguments(parser) and run(arguments), loaded only when it is wanted.
COMMANDS = {
    "list": "name the bundled samples",
    "run": "play a game, in a window or headless",
    "replay": "play a recording again, and say where it differs",
    "new": "make a playable game in a new folder",
    "check": "report every problem in a game, without opening a window",
    "playtest": "let bots play a game, and report the faults that they find",
    "schema": "print the JSON Schema of game files",
    "pack": "build a folder that runs a game without Python, or a web page",
}
USERS_MISTAKE = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None, app: object = None) -> int:
    """`app` takes the place of the GAME in `argv`."""
    argv = sys.argv[1:] if argv is None else argv
    if sys.stdout is None or sys.stderr is None:  # a Windows program with no console
        nowhere = Path(os.devnull).open("w", encoding="utf-8", errors="replace")  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    # As on standard error. A pipe on Windows has an encoding that lacks most of the world's letters.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="ecsgame",
        description="Play, make and test 2D games. With no command, pick a sample by its picture.",
    )
    parser.add_argument(
        "--version", action="store_true", help="print the version, and whether it is compiled"
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in argv:
            with loading_code():
                import_module(f"ecsgame.cli.{name}").add_arguments(command)
    arguments = parser.parse_args(argv)
    if app is not None:
        arguments.game = app
    module = "version" if arguments.version else arguments.command or "launcher"
    try:
        status: int | None = import_module(f"ecsgame.cli.{module}").run(arguments)
        sys.stdout.flush()
    except EcsGameError as error:
        print(error, file=sys.stderr)
        return USERS_MISTAKE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants. Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status or 0
