"""`ecsgame run`"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack
from random import SystemRandom

from ecsgame.cli.main import USERS_MISTAKE
from ecsgame.cli.outputs import (
    add_output_arguments,
    explaining_script_errors,
    output_file,
    printing_aside,
    refuse_overwriting,
    with_progress,
    write_outputs,
)
from ecsgame.core.collector import loading_code
from ecsgame.data.warnings import find_warnings
from ecsgame.game.game import Game
from ecsgame.game.recorder import Recorder
from ecsgame.game.saves import users_save_folder
from ecsgame.game.signals import stopping_on_signals

HEADLESS_TICKS = 600


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a sample's name, a folder, or a .toml or .py file")
    parser.add_argument(
        "--seed", metavar="N", type=int, help="default: a new one in a window, 0 when headless"
    )
    parser.add_argument(
        "--ticks",
        metavar="N",
        type=tick_count,
        help=f"stop after N ticks (headless default: {HEADLESS_TICKS})",
    )
    parser.add_argument("--watch", action="store_true", help="take up edits to the game's files as it plays")
    parser.add_argument("--record", metavar="F", type=output_file, help="record it for `ecsgame replay`")
    add_output_arguments(parser)


def tick_count(text: str) -> int:
    if not text.strip().isdecimal():
        raise ArgumentTypeError(f"expected a whole number from 0 up, not {text!r}")
    return int(text)


def run(arguments: Namespace) -> int:
    with explaining_script_errors(), ExitStack() as ending:
        with printing_aside(arguments):
            if arguments.headless:
                game = Game.load(arguments.game, seed=arguments.seed or 0)
            else:
                seed = SystemRandom().getrandbits(31) if arguments.seed is None else arguments.seed
                game = Game.load(arguments.game, seed=seed, saves=users_save_folder())
            ending.enter_context(stopping_on_signals())  # so that a second signal cannot cut the last writes
            ending.callback(game.save)
            refuse_overwriting(game, arguments.record, arguments.dump, arguments.screenshot)
            for warning in find_warnings(game.definition):
                print(warning, file=sys.stderr)
            if arguments.record:
                ending.callback(Recorder(game, arguments.record).close)
            if arguments.headless:
                _run_headless(game, arguments)
            elif _run_in_window(game, arguments):
                return USERS_MISTAKE
        write_outputs(game, arguments)
    return 0


def _run_headless(game: Game, arguments: Namespace) -> None:
    if arguments.watch:
        print("--watch does nothing without a window.", file=sys.stderr)
    with stopping_on_signals() as stop:
        for _ in with_progress(HEADLESS_TICKS if arguments.ticks is None else arguments.ticks):
            game.step()
            if stop.requested:
                game._quit()
            if game.finished:
                break
    print(f"{game.settings.title}: {game.tick:,} ticks, {game.world.count():,} entities.", file=sys.stderr)


def _run_in_window(game: Game, arguments: Namespace) -> bool:
    """Whether the game had an error that was not mended. It has been told of already."""
    with loading_code():
        from ecsgame.hosts.desktop.window import show
        from ecsgame.tools.playing import MakersSession

    session = MakersSession(game, arguments.ticks, watch=arguments.watch, debug=arguments.debug)
    show(session)
    return session.errors.failed
