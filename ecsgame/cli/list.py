"""`ecsgame list`"""

from argparse import ArgumentParser, Namespace

from ecsgame.data.finding import bundled_games, written_settings


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> None:
    for name, path in bundled_games().items():
        print(f"{name:14}{written_settings(path).get('description', '')}")
