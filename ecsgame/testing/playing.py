"""Playing a game, or a bare world, from a test."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from ecsgame.game.game import Game
    from ecsgame.world import World

Playable: TypeAlias = "Game | World"


class RecordedContact(NamedTuple):
    tick: int
    phase: str
    a: int
    b: int


def hold(game: Playable, *inputs: str, ticks: int) -> None:
    """Holds down actions or controls for `ticks`. They come up on the next tick."""
    for name in inputs:
        game.input.press(name)
    game.step(ticks)
    for name in inputs:
        game.input.release(name)


def tap(game: Playable, name: str) -> None:
    """Presses on one tick and releases on the next."""
    hold(game, name, ticks=1)
    game.step()


def click(game: Playable, x: float, y: float, button: str = "mouse.left") -> None:
    """Moves the pointer to a place in the view and taps there. It takes two ticks."""
    game.input.move_pointer(x, y)
    tap(game, button)


def drag(
    game: Playable, start: tuple[float, float], end: tuple[float, float], button: str = "mouse.left"
) -> None:
    """Presses at `start`, moves to `end` and releases. It takes three ticks."""
    game.input.move_pointer(*start)
    game.input.press(button)
    game.step()
    game.input.move_pointer(*end)
    game.step()
    game.input.release(button)
    game.step()


def run_until(
    game: Playable,
    condition: Callable[[], object],
    limit: int = 3600,
    player: Callable[[], object] | None = None,
) -> int:
    """Steps until `condition()` holds and returns how many ticks that took. Fails after `limit` ticks.

    `player()` is called before each tick, to feed input.
    """
    __tracebackhide__ = True
    for ticks in range(limit):
        if condition():
            return ticks
        if player is not None:
            player()
        game.step()
    if not condition():
        raise AssertionError(f"the condition was still false after {limit} ticks, with {game.vars}")
    return limit


def record_contacts(world: "World", between: tuple[str, str] | None = None) -> list[RecordedContact]:
    """A list that gains a `(tick, "begin" or "separate", a, b)` for each contact reported from now on."""
    log: list[RecordedContact] = []

    def recorder(phase: str) -> Callable[[Any], None]:
        return lambda contact: log.append(RecordedContact(world.tick, phase, contact.a, contact.b))

    world.on_contact(begin=recorder("begin"), separate=recorder("separate"), between=between)
    return log
