"""Durations as exact numbers of ticks. Adding up floats would make half a second take 31 ticks."""

import re
from fractions import Fraction
from functools import lru_cache
from numbers import Real

from ecsgame.core.kinds import Duration
from ecsgame.errors import InvalidValueError

Ticks = int | Fraction

# Seconds. Nothing is timed more finely, which also turns the float 1/60 back into a sixtieth.
FINEST = 1_000_000
LONGEST = 10**12
MOST_COUNTED = LONGEST * FINEST

WITH_UNIT = re.compile(
    r"\s*(?P<amount>-?(?:\d{1,12}(?:\.\d{0,20})?|\.\d{1,20}))\s*(?P<unit>ticks?|ms|s|secs?|seconds?|min)?\s*",
    re.IGNORECASE,
)
SECONDS_IN = {"ms": Fraction(1, 1000), "min": Fraction(60)}


@lru_cache(maxsize=1024, typed=True)
def is_duration_text(text: str) -> bool:
    return WITH_UNIT.fullmatch(text) is not None


@lru_cache(maxsize=1024, typed=True)
def to_ticks(duration: Duration, tick_rate: int) -> Ticks:
    """`duration` in ticks: an int where it is whole, since ints are much faster."""
    if isinstance(duration, str) and (written := WITH_UNIT.fullmatch(duration)):
        unit = (written["unit"] or "s").lower()
        ticks = Fraction(written["amount"])
        if not unit.startswith("tick"):
            ticks *= SECONDS_IN.get(unit, 1) * tick_rate
    elif isinstance(duration, (float, int, Real)) and -LONGEST <= duration <= LONGEST:
        numerator, denominator = _nearest_fraction(float(duration))
        ticks = Fraction(numerator * tick_rate, denominator)
    else:
        raise InvalidValueError(
            f'{duration!r} is not a duration. Give seconds, or text such as "30 ticks" or "20 ms".'
        )
    if ticks.numerator < 0:
        raise InvalidValueError(f"a duration cannot be negative, as {duration!r} is.")
    return int(ticks) if ticks.denominator == 1 else ticks


def to_seconds(duration: Duration, tick_rate: int) -> float:
    return float(to_ticks(duration, tick_rate) / tick_rate)


def _nearest_fraction(seconds: float) -> tuple[int, int]:
    """As `Fraction.limit_denominator(FINEST)`, which is too slow for every spawn with a random duration."""
    top, bottom = exact = seconds.as_integer_ratio()
    if bottom <= FINEST:
        return exact
    # The last two convergents of the continued fraction.
    older, newer = (0, 1), (1, 0)
    while (below := older[1] + top // bottom * newer[1]) <= FINEST:
        older, newer = newer, (older[0] + top // bottom * newer[0], below)
        top, bottom = bottom, top % bottom
    times = (FINEST - older[1]) // newer[1]
    between = (older[0] + times * newer[0], older[1] + times * newer[1])
    newer_error, between_error = (abs(it[0] * exact[1] - exact[0] * it[1]) for it in (newer, between))
    return newer if newer_error * between[1] <= between_error * newer[1] else between


def to_period(duration: Duration, tick_rate: int) -> Ticks:
    """As `to_ticks`, for something that repeats and so must take some time."""
    ticks = to_ticks(duration, tick_rate)
    if ticks * FINEST < tick_rate:
        raise InvalidValueError(f'nothing can repeat every {duration!r}. For every tick, write "1 tick".')
    return ticks


def require_count(name: str, count: Ticks) -> None:
    """Refuses a count of ticks or firings that no clock could have reached, such as NaN."""
    if not 0 <= count <= MOST_COUNTED:
        raise InvalidValueError(f"`{name}` must be from 0 to {MOST_COUNTED:.0e}, not {str(count)[:20]}.")
