"""What the commands that play a game share: running it without a window, and writing what was asked for."""

import json
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout, suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from PIL.Image import SAVE, Image, registered_extensions
from PIL.PngImagePlugin import PngInfo

from ecsgame.data.scripts import latest_script
from ecsgame.data.tracebacks import explain_failure
from ecsgame.errors import EcsGameError
from ecsgame.formats.images import IMAGE_SUFFIXES
from ecsgame.formats.spelling import folded
from ecsgame.game.dumps import dump
from ecsgame.game.game import Game
from ecsgame.game.live.watching import files_of
from ecsgame.game.saves import users_save_folder

if TYPE_CHECKING:
    from ecsgame.cli.game_files import GameFiles

SECONDS_BETWEEN_REPORTS = 0.5
STANDARD_OUTPUT = Path("-")
# By these, an earlier run's picture, dump or recording is told from a file that the maker made.
PICTURE_MARK = "Made by the ecsgame command"
TEXT_OUTPUT = re.compile(rb'\{\s*("tick": \d+,\s*"scene"|"ecsgame":"recording")')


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
    outputs = [file for file in files if file and file != STANDARD_OUTPUT]
    if not outputs:
        return
    from ecsgame.cli.game_files import GameFiles  # only a run that writes something waits for it

    own = GameFiles(game.definition)
    for index, file in enumerate(outputs):
        if any(_same_file(file, other) for other in outputs[:index]):
            raise EcsGameError(f"writing {file} would destroy a file that this run uses. Give another name.")
        if _belongs_to_game(file, own):
            raise _would_replace(file)


def _would_replace(file: Path) -> EcsGameError:
    return EcsGameError(f"writing {file} would replace one of the game's own files. Give another name.")


def _belongs_to_game(file: Path, own: "GameFiles") -> bool:
    from ecsgame.cli.game_files import MEDIA, TILED

    # A file beside the game takes the place of a bundled one of the same name.
    hidden = [own.folder / it.relative_to(own.bundled) for it in own.named if it.is_relative_to(own.bundled)]
    if any(_same_file(file, other) for other in (*own.named, *hidden)):
        return True
    if not os.path.isfile(file) or _is_earlier_output(file):  # noqa: PTH113 - the method raises on a long name
        return False
    # Whatever names them, nobody means to replace a map, a sound, a sheet or a save.
    kinds = (*TILED, *MEDIA, ".json")
    kept = [it for it in own.nearby if it.suffix.lower() in kinds and it.suffix.lower() not in IMAGE_SUFFIXES]
    return any(_same_file(file, other) for other in (*own.possible, *kept, *users_save_folder().glob("*")))


def _is_earlier_output(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as opened:
        start = opened.read(2048)
        return not start or PICTURE_MARK.encode() in start or TEXT_OUTPUT.match(start) is not None
    return False


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # one of them is yet to be made
        return folded(os.path.realpath(one)) == folded(os.path.realpath(other))


def printing_aside(arguments: Namespace) -> AbstractContextManager[object]:
    """Keeps what a script prints out of a dump on standard output."""
    return redirect_stdout(sys.stderr if arguments.dump == STANDARD_OUTPUT else sys.stdout)


def write_outputs(game: Game, arguments: Namespace) -> None:
    # Play may have loaded files whose names could not be foreseen.
    for file in filter(None, (arguments.dump, arguments.screenshot)):
        if any(_same_file(file, other) for other in files_of(game.definition)):
            raise _would_replace(file)
    if arguments.dump == STANDARD_OUTPUT:
        print(json.dumps(dump(game), indent=1))
    elif arguments.dump:
        with writing(arguments.dump):
            arguments.dump.write_text(json.dumps(dump(game), indent=1) + "\n", encoding="utf-8")
    if arguments.screenshot:
        picture = (_debug_screenshot(game) if arguments.debug else game.screenshot()).convert("RGB")
        mark = PngInfo()
        mark.add_text("Comment", PICTURE_MARK)
        with writing(arguments.screenshot):
            picture.save(arguments.screenshot, pnginfo=mark, comment=PICTURE_MARK)


def _debug_screenshot(game: Game) -> Image:
    from ecsgame.hosts.offscreen.context import offscreen_gpu
    from ecsgame.tools.playing import MakersSession

    batch = MakersSession(game, debug=True).render(1.0)
    with offscreen_gpu() as gpu:
        return gpu.picture(batch)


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
