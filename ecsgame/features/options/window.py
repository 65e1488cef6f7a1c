"""Asking for fullscreen."""

from typing import Literal

from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, brief
from ecsgame.features.options.settings import options_of


def set_fullscreen(world: Simulation, on: bool | Literal["toggle"]) -> None:
    """Fills the screen, or returns to a window, from the next frame. The player's options follow."""
    if not isinstance(on, bool) and on != "toggle":
        raise InvalidValueError(f'fullscreen is true, false or "toggle", not {brief(on)}.')
    if (chosen := options_of(world)) is not None:
        chosen["fullscreen"] = on = not chosen.get("fullscreen") if on == "toggle" else on
    world.input._fullscreen_requests.append(on)
