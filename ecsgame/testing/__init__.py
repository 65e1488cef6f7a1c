"""Helpers for testing games and systems with pytest.

pytest loads this package in every project, so it imports the rest of ecsgame only when a helper is used.
"""

from ecsgame.testing.pictures import assert_picture
from ecsgame.testing.playing import click, drag, hold, record_contacts, run_until, tap
from ecsgame.testing.playtesting import playtest

__all__ = ["assert_picture", "click", "drag", "hold", "playtest", "record_contacts", "run_until", "tap"]
