"""`ecsgame run`"""

import secrets
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ecsgame.cli.outputs import add_output_arguments, explaining_script_errors, with_progress, write_outputs
from ecsgame.data.loader import find_game
from ecsgame.game.game import Game
from ecsgame.game.saves import users_save_folder

HEADLESS_TICKS = 600


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a sample's name, a folder or a .toml file")
    parser.add_argument(
        "--seed", metavar="N", type=int, help="default: a new one in a window, 0 when headless"
    )
    parser.add_argument(
        "--ticks",
        metavar="N",
        type=tick_count,
        help=f"stop after N ticks (headless default: {HEADLESS_TICKS})",
    )
    add_output_arguments(parser)


def tick_count(text: str) -> int:
    if not text.strip().isdecimal():
        raise ArgumentTypeError(f"expected a whole number from 0 up, not {text!r}")
    return int(text)


def run(arguments: Namespace) -> None:
    path = find_game(arguments.game)
    with explaining_script_errors(path.parent):
        if arguments.headless:
            game = Game.load(path, seed=arguments.seed or 0)
            _run_headless(game, HEADLESS_TICKS if arguments.ticks is None else arguments.ticks)
        else:
            seed = secrets.randbits(31) if arguments.seed is None else arguments.seed
            game = Game.load(path, seed=seed, saves=users_save_folder())
            _run_in_window(game, arguments.ticks)
        write_outputs(game, arguments)


def _run_headless(game: Game, ticks: int) -> None:
    for _ in with_progress(ticks):
        game.step()
        if game.finished:
            break
    print(f"{game.settings.title}: {game.tick:,} ticks, {game.world.count():,} entities.", file=sys.stderr)


def _run_in_window(game: Game, ticks: int | None) -> None:
    from ecsgame.backend.window import play

    try:
        play(game, ticks=ticks)
    finally:
        game.save()
