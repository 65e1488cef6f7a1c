"""Playing a game in a window."""

import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager

from ecsgame.game.frames import GROWTH_BEFORE_COLLECTING, GameProgram
from ecsgame.game.session import Session
from ecsgame.hosts.desktop.display import Display
from ecsgame.hosts.desktop.loop import run_program
from ecsgame.hosts.desktop.sound import Speaker


def show(session: Session) -> None:
    """Runs a session in a window until it is over."""
    game = session.game
    with (
        fewer_collections(),
        Display(game.settings.title, game.size, game.settings.pixel_art) as display,
        closing(Speaker()) as speaker,
    ):
        run_program(display, GameProgram(session, display, speaker))


@contextmanager
def fewer_collections() -> Iterator[None]:
    before = gc.get_threshold()
    gc.set_threshold(before[0] and max(before[0], GROWTH_BEFORE_COLLECTING))
    try:
        yield
    finally:
        gc.set_threshold(*before)
