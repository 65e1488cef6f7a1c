"""`ecsgame check`"""

from argparse import ArgumentParser, Namespace

from ecsgame.cli.outputs import explaining_script_errors
from ecsgame.data.finding import find_game
from ecsgame.data.lint import refuse_later_faults
from ecsgame.data.warnings import find_warnings
from ecsgame.game.game import Game
from ecsgame.hosts.desktop.mixer import read_effect


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a sample's name, a folder, or a .toml or .py file")


def run(arguments: Namespace) -> None:
    path = find_game(arguments.game)
    with explaining_script_errors():
        game = Game.load(path)
    refuse_later_faults(game.definition, read_effect)
    warnings = find_warnings(game.definition)
    verdict = f", {len(warnings)} warning{'s' * (len(warnings) > 1)}" if warnings else ""
    print(*warnings, f"{game.settings.title}: no problems{verdict}.", sep="\n")
