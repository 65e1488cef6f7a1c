"""Entities that end by themselves."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import cython

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Duration

if TYPE_CHECKING:
    from typing import final as no_gc  # pyright loses a class's type under Cython's
else:
    from cython import no_gc


@no_gc
@cython.cclass
@dataclass
class Lifetime(Exclusive):
    """Despawns its entity after `duration`. `elapsed` counts the ticks so far."""

    duration: Duration
    elapsed: int = field(default=0, init=False)

    def reset(self) -> None:
        """Starts again from zero."""
        self.elapsed = 0
