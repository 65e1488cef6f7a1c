"""Finding the sorts of entity that are spawned and never despawned.

Much grows in a sound game, such as what the player builds. So it counts only if the entities can play no
part, being far outside the level or having nothing to show, or if it goes on for minutes by itself.
"""

from collections import Counter
from typing import NamedTuple

from ecsgame.core.motion import Position
from ecsgame.features.physics.components import Collider
from ecsgame.features.sprites.components import Sprite
from ecsgame.playtest.looking import built_area, is_in_view, name_of
from ecsgame.playtest.results import Fault
from ecsgame.playtest.strays import MARGIN
from ecsgame.world import World

# Seconds without a new one, after which a count has stopped growing.
LONGEST_PAUSE = 15
# By whether they are idle: for how many seconds a count must grow, and by how much.
ENOUGH = {True: (40, 30), False: (180, 100)}
# The share of that at which it is worth a bot's while to stay and see.
SUSPICIOUS = {True: 0.15, False: 0.1}

# A name, and whether only the idle entities of that name are counted.
Sort = tuple[str, bool]


class Streak(NamedTuple):
    """A count that has not fallen since the second `began`, and last rose at `rose`."""

    first: int
    last: int
    began: float
    rose: float


def follow_counts(world: World, streaks: dict[Sort, Streak], now: float) -> dict[Sort, Streak]:
    followed = {}
    for sort, count in _counts(world).items():
        old = streaks.get(sort)
        if old is None or count < old.last or now - old.rose > LONGEST_PAUSE:
            followed[sort] = Streak(count, count, now, now)
        else:
            followed[sort] = old._replace(last=count, rose=now) if count > old.last else old
    return followed


def progress_of(sort: Sort, streak: Streak) -> float:
    """1 or more once it is a fault."""
    seconds, gain = ENOUGH[sort[1]]
    return min((streak.rose - streak.began) / seconds, (streak.last - streak.first) / gain)


def fault_of(sort: Sort, streak: Streak) -> Fault:
    name, is_idle = sort
    which = " that are far outside the level or show nothing" if is_idle else ""
    growth = f"from {streak.first:,} to {streak.last:,} in {streak.rose - streak.began:.0f} s"
    return Fault("growth", name, f"{name} entities{which} only grow in number, {growth}")


def _counts(world: World) -> Counter[Sort]:
    area, counts = built_area(world), Counter[Sort]()
    shown = {Collider, *(kind for kind, _ in world.registry.painters)}
    for entity, components in world._store.entities.items():
        name, at, sprite = name_of(world, entity), components.get(Position), components.get(Sprite)
        counts[name, False] += 1
        parts = shown.intersection(components)
        is_blank = not parts or (sprite and len(parts) == 1 and not (sprite.alpha and sprite.scale))
        if is_blank or (at and not area.holds(at.x, at.y, MARGIN) and not is_in_view(world, at.x, at.y)):
            counts[name, True] += 1
    return counts
