"""`ecsgame schema`"""

import json
from argparse import ArgumentParser, Namespace

from ecsgame.cli.outputs import explaining_script_errors
from ecsgame.data.loader import load_definition
from ecsgame.data.schema import game_schema
from ecsgame.data.standard import game_registry


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?", help="add what its plugins and script define")


def run(arguments: Namespace) -> None:
    with explaining_script_errors():
        registry = load_definition(arguments.game).registry if arguments.game else game_registry()
    print(json.dumps(game_schema(registry), indent=1))
