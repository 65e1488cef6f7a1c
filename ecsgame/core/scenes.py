"""Asking for another scene. The game makes the change at the end of the tick."""

from dataclasses import dataclass
from typing import Literal

from ecsgame.core.kinds import Duration


@dataclass(frozen=True)
class SceneChange:
    kind: Literal["switch", "push", "pop", "restart", "quit"]
    scene: str | None = None
    fade: Duration = 0


class SceneRequests:
    """A `fade` is how long the screen takes to go black and come back."""

    def __init__(self) -> None:
        self.requested: list[SceneChange] = []

    def switch(self, scene: str, *, fade: Duration = 0) -> None:
        """Ends every open scene and starts `scene` afresh."""
        self.requested.append(SceneChange("switch", scene, fade))

    def push(self, scene: str, *, fade: Duration = 0) -> None:
        """Opens `scene` over this one, which stays in sight but stands still."""
        self.requested.append(SceneChange("push", scene, fade))

    def pop(self, *, fade: Duration = 0) -> None:
        """Closes the top scene and resumes the one beneath."""
        self.requested.append(SceneChange("pop", None, fade))

    def restart(self, *, fade: Duration = 0) -> None:
        """Starts the game again, with every variable but the saved ones as it first was."""
        self.requested.append(SceneChange("restart", None, fade))

    def quit(self) -> None:
        self.requested.append(SceneChange("quit"))
