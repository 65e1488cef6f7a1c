"""What a scene is made of. Peers run in their own environments, so a scene imports each engine late."""

from collections.abc import Callable
from dataclasses import dataclass, field

OURS = "ecsgame"
TICK = 1 / 60


class WrongOutcomeError(Exception):
    """An engine did not do the work that the scene asks for, so its time means nothing."""


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise WrongOutcomeError(otherwise)


@dataclass(frozen=True)
class Trial:
    """One engine, set up with a scene. Only `tick` is timed.

    `check` and `prepare` are told how many ticks have run. `check` may return a remark for the report.
    """

    tick: Callable[[], object]
    check: Callable[[int], str | None]
    prepare: Callable[[int], object] = lambda ticks: None


SetUp = Callable[[int], Trial]


@dataclass(frozen=True)
class Peer:
    """`set_up` takes the number of entities. `target` is how many times faster we mean to be."""

    name: str
    set_up: SetUp
    target: float | None = None
    environment: str | None = "peers"


@dataclass(frozen=True)
class Scene:
    """`ticks` are timed in all, after `warm_up` more. `small` is a size that takes no time to run.

    `scaling` is a size to compare with `size`, and is ten times more or less. The other limits are on our
    own figures: `most_bytes` for each entity, `most_hitch` for the 99th percentile over the median, and
    `most_ms` for the median. `rate` names what a tick does `size` of, to report it by the second.
    """

    title: str
    ours: SetUp
    size: int
    peers: list[Peer] = field(default_factory=list)
    small: int = 100
    ticks: int = 300
    warm_up: int = 5
    scaling: int | None = None
    needs_display: bool = False
    most_bytes: int | None = None
    most_hitch: float | None = None
    most_ms: float | None = None
    rate: str | None = None

    def set_up(self, engine: str) -> SetUp:
        return {OURS: self.ours, **{peer.name: peer.set_up for peer in self.peers}}[engine]
