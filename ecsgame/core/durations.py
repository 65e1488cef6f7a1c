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
        ticks = Fraction(float(duration)).limit_denominator(FINEST) * tick_rate
    else:
        raise InvalidValueError(
            f'{duration!r} is not a duration. Give seconds, or text such as "30 ticks" or "20 ms".'
        )
    if ticks.numerator < 0:
        raise InvalidValueError(f"a duration cannot be negative, as {duration!r} is.")
    return int(ticks) if ticks.denominator == 1 else ticks


def to_seconds(duration: Duration, tick_rate: int) -> float:
    return float(to_ticks(duration, tick_rate) / tick_rate)


def to_period(duration: Duration, tick_rate: int) -> Ticks:
    """As `to_ticks`, for something that repeats and so must take some time."""
    ticks = to_ticks(duration, tick_rate)
    if ticks * FINEST < tick_rate:
        raise InvalidValueError(f'nothing can repeat every {duration!r}. For every tick, write "1 tick".')
    return ticks


def times_due(tick: int, period: Ticks, repeats: bool) -> int:
    """How often a timer that began with the world goes off on this tick."""
    return tick // period - (tick - 1) // period if repeats else tick - 1 < period <= tick


def require_count(name: str, count: Ticks) -> None:
    """Refuses a count of ticks or firings that no clock could have reached, such as NaN."""
    if not 0 <= count <= MOST_COUNTED:
        raise InvalidValueError(f"`{name}` must be from 0 to {MOST_COUNTED:.0e}, not {str(count)[:20]}.")
