"""`ecsgame --version`"""

from argparse import Namespace
from importlib.metadata import version

from ecsgame.core.exclusive import COMPILED


def run(arguments: Namespace) -> None:
    print(f"ecsgame {version('ecsgame')} ({'compiled' if COMPILED else 'uncompiled'})")
