"""The options screen."""

from dataclasses import dataclass, field

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import LiveText
from ecsgame.features.ui.widgets import Items


@dataclass(kw_only=True)
class Options(Exclusive):
    """Shows the player's options under a `title`, with any `items` of the game's own, and emits "back".

    They are remembered if the game's settings have `options`, which also makes a scene that holds one.
    """

    title: LiveText = "Options"
    items: Items = ()
    # The action that waits for a new control, and whether that is a gamepad's.
    rebinding: tuple[str, bool] | None = field(default=None, init=False)
