"""`ecsgame`, with no command."""

from argparse import Namespace

from ecsgame.backend.launcher import launch


def run(arguments: Namespace) -> None:
    launch()
