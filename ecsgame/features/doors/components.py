"""A way through to another scene."""

from dataclasses import KW_ONLY, dataclass, field

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Duration, SceneName, TagName
from ecsgame.core.naming import name_of


@dataclass
class Door(Exclusive):
    """Switches `to` a scene when an entity with the tag `carry` walks into this one's Collider.

    All with that tag go along, and arrive at the entity there that has the tag `at`. One that arrives on a
    door must step off it before it leads anywhere. A `locked` one leads nowhere.
    """

    to: SceneName
    _: KW_ONLY
    at: str | None = None
    carry: TagName = "player"
    fade: Duration = 0.4
    locked: bool = False
    # Whether it has been seen with nobody on it.
    clear: bool = field(default=False, init=False, repr=False)

    def __post_init__(self) -> None:
        self.to, self.at, self.carry = name_of(self.to), name_of(self.at), name_of(self.carry)
