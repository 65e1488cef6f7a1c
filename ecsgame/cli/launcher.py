"""`ecsgame`, with no command."""

from argparse import Namespace

from ecsgame.hosts.desktop.launcher import launch


def run(arguments: Namespace) -> None:
    launch()
