"""A change of scene that is under way."""

from dataclasses import dataclass

from ecsgame.core.scenes import SceneChange


@dataclass
class Transition:
    """The scene stands still for `half` ticks while it fades out; the next plays as it fades in."""

    changes: list[SceneChange]
    half: int
    elapsed: int = 0
    # Above 0 where it began while another was still fading in.
    first_darkness: float = 0.0

    @property
    def darkness(self) -> float:
        clearest = 1 - self.first_darkness if self.elapsed < self.half else 1
        return 1 - clearest * abs(self.elapsed - self.half) / self.half
