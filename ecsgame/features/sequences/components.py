"""A running sequence, and the waits among its steps."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Duration, EventName
from ecsgame.core.pauses import Pause
from ecsgame.errors import InvalidValueError


@dataclass
class Sequence(Exclusive):
    """Runs the steps that an App or a plugin has listed under `name`, from the top.

    At the end it emits `event`, and then starts again if it may `repeat`, or else is removed.
    `step` is the index of the next step.
    """

    name: str
    _: KW_ONLY
    repeat: bool = False
    event: EventName | None = None
    step: int = field(default=0, init=False)
    pause: Pause | None = field(default=None, init=False, repr=False)

    def reset(self) -> None:
        """Starts again from the top."""
        self.step, self.pause = 0, None


@dataclass(frozen=True)
class Wait:
    """A step that holds up its sequence for one thing.

    That is a `duration`; an `event`, about an entity with `tag` if that is given; the end of the tweens
    of the entities tagged `tweens`; or the tick on which `until(world)` is true.
    """

    duration: Duration | None = None
    _: KW_ONLY
    event: str | None = None
    tag: str | None = None
    tweens: str | None = None
    until: Callable[[Any], object] | None = None

    def __post_init__(self) -> None:
        if sum(it is not None for it in (self.duration, self.event, self.tweens, self.until)) != 1:
            raise InvalidValueError("a Wait needs exactly one of a duration, event, tweens and until.")
        if self.tag is not None and self.event is None:
            raise InvalidValueError("a Wait takes a tag only with an event.")
