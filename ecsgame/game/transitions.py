"""A change of scene that is under way."""

from dataclasses import dataclass

from ecsgame.core.scenes import SceneChange


@dataclass
class Transition:
    """The scene stands still for `half` ticks while it fades out; the next plays as it fades in."""

    changes: list[SceneChange]
    half: int
    elapsed: int = 0

    @property
    def darkness(self) -> float:
        return 1 - abs(self.elapsed - self.half) / self.half
