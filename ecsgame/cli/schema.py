"""`ecsgame schema`"""

import json
from argparse import ArgumentParser, Namespace

from ecsgame.data.schema import game_schema


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> None:
    print(json.dumps(game_schema(), indent=1))
