"""The player's options, which are a saved variable, so that recordings and snapshots hold them."""

from typing import Any

from ecsgame.core.simulation import Simulation

VARIABLE = "player_options"
# `bindings` holds only the actions that the player has changed.
DEFAULTS: dict[str, Any] = {
    "volume": 1.0,
    "music_volume": 1.0,
    "effects_volume": 1.0,
    "fullscreen": False,
    "bindings": {},
}
VOLUMES = {"volume": "Volume", "music_volume": "Music", "effects_volume": "Effects"}


def options_of(world: Simulation) -> dict[str, Any] | None:
    options = world.vars.game.get(VARIABLE)
    return options if isinstance(options, dict) else None
