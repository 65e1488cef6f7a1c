"""`ecsgame list`"""

from argparse import ArgumentParser, Namespace

from ecsgame.data.documents import parse_file
from ecsgame.data.loader import bundled_games


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> None:
    for name, path in bundled_games().items():
        print(f"{name:14}{parse_file(path, path.parent).raw['game'].get('description', '')}")
