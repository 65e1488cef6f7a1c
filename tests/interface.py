"""Looking at an interface, and working it, as a player does."""

from ecsgame import Figure, Position, Text
from ecsgame.features.sprites.text_layout import content_of
from ecsgame.testing import click, tap


def texts(game):
    """What is on the screen, and where."""
    world, found = game.world, {}
    for entity, (text, place) in sorted(world.query(Text, Position), key=lambda it: it[0]):
        content = content_of(world, text, entity)
        found[content if isinstance(content, str) else "".join(it.text for it in content)] = (
            place.x,
            place.y,
        )
    return found


def boxes(game):
    """The left, top, right and bottom of each, from back to front."""
    rows = sorted(game.world.query(Figure, Position), key=lambda it: it[0])
    halves = [(at, it.shape.width / 2, it.shape.height / 2) for _, (it, at) in rows]
    return [(at.x - across, at.y - down, at.x + across, at.y + down) for at, across, down in halves]


def taps(game, *names):
    for name in names:
        tap(game, name)


def click_on(game, text):
    click(game, *texts(game)[text])
