"""A conversation under way."""

from dataclasses import KW_ONLY, dataclass, field

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import FileName, NonNegative, Positive, SoundName
from ecsgame.features.ui.components import Anchor


@dataclass
class Dialogue(Exclusive):
    """Plays the section `start` of a dialogue `file`, or else its first, and then despawns its entity.

    `speed` characters appear each second, with any `sound`; 0 shows a line at once. `anchor` and `width` are
    as in Panel. A file can read the `speaker` of the line that is shown.
    """

    file: FileName
    start: str = ""
    _: KW_ONLY
    speed: NonNegative = 45.0
    sound: SoundName | None = None
    anchor: Anchor = "bottom"
    width: Positive | None = None
    speaker: str = field(default="", init=False)
    # The section, the index of the line that is shown, and that of the step which waits for the player.
    section: str | None = field(default=None, init=False)
    said: int | None = field(default=None, init=False)
    step: int = field(default=0, init=False)
    # How many of the line's characters are in sight.
    typed: float = field(default=0.0, init=False)
