"""The functions that expressions can call. One whose first parameter is `world` is given the world."""

import colorsys
import math
from typing import Any

from ecsgame import maths
from ecsgame.core.kinds import EntityId, InputName, TagName
from ecsgame.core.motion import Position
from ecsgame.data.operators import whole
from ecsgame.data.plugin import plugin
from ecsgame.world import World


# These all build on random(), the one method whose sequence Python promises to keep.
@plugin.function(random=True)
def random(world: World, low: float = 0, high: float | None = None) -> float:
    """A number from `low` up to `high`. With one argument, from 0 up to it; with none, from 0 up to 1."""
    if high is None:
        low, high = 0, low or 1
    return low + (high - low) * world.random.random()


@plugin.function(random=True)
def random_int(world: World, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return math.floor(low + (high + 1 - low) * world.random.random())


@plugin.function(random=True)
def choice(world: World, items: list[Any]) -> Any:
    """One of a list, at random."""
    return items[int(len(items) * world.random.random())]


@plugin.function(random=True)
def chance(world: World, probability: float) -> bool:
    """True with the given probability, from 0 to 1."""
    return world.random.random() < probability


@plugin.function(random=True)
def random_color(world: World) -> str:
    """A bright colour of any hue."""
    channels = colorsys.hsv_to_rgb(world.random.random(), 0.6, 0.97)
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


@plugin.function
def ticks(world: World, count: float) -> float:
    """The duration of so many ticks."""
    return count / world.tick_rate


@plugin.function
def tick_time(world: World) -> float:
    """The milliseconds that recent ticks took on this computer. Only a Text can show it."""
    return 0.0 if world._stepping else world._tick_seconds * 1000


@plugin.function
def count(world: World, tag: TagName) -> int:
    """How many entities have the tag."""
    return world.count(tag)


@plugin.function
def first(world: World, tag: TagName) -> int | None:
    """The oldest entity with the tag. If there is none, an action on it does nothing."""
    entities = world.tagged(tag)
    return entities[0] if entities else None


@plugin.function
def tagged(world: World, tag: TagName) -> list[int]:
    """Every entity with the tag. An action on the list acts on each."""
    return world.tagged(tag)


@plugin.function
def has_tag(world: World, entity: EntityId, tag: TagName) -> bool:
    """Whether the entity has the tag."""
    return tag in world.tags(entity)


@plugin.function
def alive(world: World, entity: EntityId) -> bool:
    """Whether the entity has not been despawned."""
    return world.alive(entity)


@plugin.function
def distance(world: World, entity: EntityId, other: EntityId) -> float:
    """The pixels between two entities' centres."""
    here, there = world.get(entity, Position), world.get(other, Position)
    return math.hypot(here.x - there.x, here.y - there.y)


@plugin.function
def held(world: World, name: InputName) -> bool:
    """Whether an input is held down."""
    return world.input.held(name)


@plugin.function
def axis(world: World, negative: InputName, positive: InputName) -> float:
    """From -1 to 1, as the one input or the other is held."""
    return world.input.axis(negative, positive)


@plugin.function
def min_(value: Any, *more: float) -> Any:
    """The least of a list, or of several numbers."""
    return min(value, *more)


@plugin.function
def max_(value: Any, *more: float) -> Any:
    """The greatest of a list, or of several numbers."""
    return max(value, *more)


@plugin.function
def clamp(value: float, low: float, high: float) -> float:
    """`value`, kept from `low` to `high`."""
    return max(low, min(high, value))


@plugin.function
def abs_(value: float) -> float:
    """The size of a number, without its sign."""
    return abs(value)


@plugin.function
def sign(value: float) -> int:
    """-1, 0 or 1."""
    return (value > 0) - (value < 0)


@plugin.function
def round_(value: float, places: int = 0) -> float:
    """The nearest whole number, or the nearest with so many decimal places."""
    return round(float(value), whole(places)) if places else round(value)


@plugin.function
def floor(value: float) -> int:
    """Rounded down."""
    return math.floor(value)


@plugin.function
def ceil(value: float) -> int:
    """Rounded up."""
    return math.ceil(value)


@plugin.function
def sqrt(value: float) -> float:
    """The square root."""
    return math.sqrt(value)


@plugin.function
def sin(degrees: float) -> float:
    """The sine."""
    return maths.sin(math.radians(degrees))


@plugin.function
def cos(degrees: float) -> float:
    """The cosine."""
    return maths.cos(math.radians(degrees))


@plugin.function
def atan2(y: float, x: float) -> float:
    """The direction of (x, y), in degrees clockwise from the right."""
    return math.degrees(maths.atan2(y, x))


@plugin.function
def len_(items: Any) -> int:
    """The length of a list or of text."""
    return len(items)


@plugin.function
def without(items: Any, *unwanted: Any) -> list[Any]:
    """A list less one of each value that follows it, as when something is taken out of an inventory."""
    if not isinstance(items, list | tuple):
        raise TypeError("without() takes a list first")
    rest = list(items)
    for item in unwanted:
        if item in rest:
            rest.remove(item)
    return rest
