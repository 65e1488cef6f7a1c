"""What the commands that play a game share: running it without a window, and writing what was asked for."""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from pathlib import Path
from time import monotonic

from PIL.Image import SAVE, Image, registered_extensions

from ecsgame.data.scripts import explain_failure, latest_script
from ecsgame.errors import EcsGameError
from ecsgame.game.dumps import dump
from ecsgame.game.game import Game
from ecsgame.game.live.watching import files_of

SECONDS_BETWEEN_REPORTS = 0.5
STANDARD_OUTPUT = Path("-")


def add_output_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--headless", action="store_true", help="open no window, and run as fast as possible")
    parser.add_argument("--debug", action="store_true", help="show the debug overlay, as F3 does")
    parser.add_argument(
        "--screenshot", metavar="F.png", type=picture_file, help="save a picture of the last tick"
    )
    parser.add_argument(
        "--dump", metavar="F.json|-", type=dump_file, help="write the last tick's state as JSON"
    )


def output_file(text: str) -> Path:
    """Checked before the run, so that a long one is not wasted."""
    path = Path(text)
    # The methods of Path raise on a name that is too long.
    if path == STANDARD_OUTPUT or os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112
        raise ArgumentTypeError(f"cannot write {text}: give a file in a folder that exists")
    if path.suffix.lower() in (".toml", ".py"):
        raise ArgumentTypeError(f"{text} looks like part of a game. Give it another name")
    return path


def dump_file(text: str) -> Path:
    return STANDARD_OUTPUT if text == "-" else output_file(text)


def picture_file(text: str) -> Path:
    if registered_extensions().get(Path(text).suffix.lower()) not in SAVE:
        raise ArgumentTypeError(f"cannot write {text}: end its name with a kind of picture, such as .png")
    return output_file(text)


def refuse_overwriting(game: Game, *files: Path | None) -> None:
    """`files` are all that the command line names. Each must be neither the game's nor another of them."""
    taken = files_of(game.definition)
    for file in filter(None, files):
        if any(_same_file(file, other) for other in taken):
            raise EcsGameError(f"writing {file} would destroy a file that this run uses. Give another name.")
        taken.add(file)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # one of them is yet to be made
        return os.path.realpath(one) == os.path.realpath(other)


def printing_aside(arguments: Namespace) -> AbstractContextManager[object]:
    """Keeps what a script prints out of a dump on standard output."""
    return redirect_stdout(sys.stderr if arguments.dump == STANDARD_OUTPUT else sys.stdout)


def write_outputs(game: Game, arguments: Namespace) -> None:
    if arguments.dump == STANDARD_OUTPUT:
        print(json.dumps(dump(game), indent=1))
    elif arguments.dump:
        with writing(arguments.dump):
            arguments.dump.write_text(json.dumps(dump(game), indent=1) + "\n", encoding="utf-8")
    if arguments.screenshot:
        picture = (_debug_screenshot(game) if arguments.debug else game.screenshot()).convert("RGB")
        with writing(arguments.screenshot):
            picture.save(arguments.screenshot)


def _debug_screenshot(game: Game) -> Image:
    from ecsgame.backend.offscreen import offscreen_gpu
    from ecsgame.backend.tools.playing import MakersSession

    canvas = MakersSession(game, debug=True).render(1.0)
    with offscreen_gpu() as gpu:
        return gpu.picture(canvas)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise EcsGameError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}.") from None


@contextmanager
def explaining_script_errors() -> Iterator[None]:
    """An exception that comes of the game's own Python is its maker's to mend: point at the place."""
    try:
        yield
    except Exception as error:
        explanation = explain_failure(error, latest_script())
        if explanation is None:
            raise
        raise EcsGameError(explanation) from None


def with_progress(ticks: int) -> Iterator[int]:
    """Counts up to `ticks`, and says how far it is on a terminal once that takes a while."""
    reported, shown = monotonic(), False
    try:
        for tick in range(ticks):
            if monotonic() - reported > SECONDS_BETWEEN_REPORTS and sys.stderr.isatty():
                print(
                    f"\rtick {tick:,} of {ticks:,} ({tick / ticks:.0%})", end="", file=sys.stderr, flush=True
                )
                reported, shown = monotonic(), True
            yield tick
    finally:
        if shown:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
