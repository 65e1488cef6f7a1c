"""Functions that give the same bits on every platform, which those of `math` do not. Angles are in radians.

Each brings its argument near zero and sums a Taylor series there, with operations that IEEE 754 defines.
"""

import math

import cython

if not cython.compiled:
    from math import copysign, fabs, floor, fmod, ldexp

__all__ = ["atan2", "cos", "exp", "pow", "sin"]

_INFINITY = cython.declare(cython.double, math.inf)
_NAN = cython.declare(cython.double, math.nan)
_PI = cython.declare(cython.double, math.pi)
# What a float lacks of pi.
_PI_REST = cython.declare(cython.double, 1.2246467991473532e-16)
# The first part has few digits, so that its multiples are exact.
_LN2 = cython.declare(cython.double, 0.6931471803691238)
_LN2_REST = cython.declare(cython.double, 1.9082149292705877e-10)


def sin(x: float) -> float:
    """The sine of `x` radians."""
    return x if x == 0.0 else _sine(x, 0)


def cos(x: float) -> float:
    """The cosine of `x` radians."""
    return _sine(x, 1)


def atan2(y: float, x: float) -> float:
    """The angle of the point (x, y), from -pi to pi."""
    across: float = fabs(x)
    down: float = fabs(y)
    if across != across or down != down:
        return _NAN
    angle: float = 0.0
    behind: bool = copysign(1.0, x) < 0.0
    if down > across:
        angle = _atan(across / down)
        return copysign(_PI / 2.0 + (_PI_REST / 2.0 + (angle if behind else -angle)), y)
    if down > 0.0:
        angle = _atan(1.0 if down == across else down / across)
    return copysign(_PI + (_PI_REST - angle) if behind else angle, y)


def exp(x: float) -> float:
    """e to the power `x`. It is infinite where that is too large for a float."""
    return _exp(x, 0.0)


def pow(base: float, exponent: float) -> float:
    """`base` to the power `exponent`. Raises ValueError or OverflowError where `math.pow` does."""
    # Every platform agrees on what is refused, and on what zeros, ones and infinities give.
    rough: float = math.pow(base, exponent)
    if not (0.0 < fabs(rough) < _INFINITY and 0.0 < fabs(base) < _INFINITY) or fabs(base) == 1.0:
        return rough
    near: float
    twos: float
    near, twos = math.frexp(fabs(base))
    if near < 0.7071067811865476:
        near, twos = 2.0 * near, twos - 1.0
    # The logarithm of `near` is twice the inverse hyperbolic tangent of this ratio. The exponent multiplies
    # its error, so what each step rounds away is carried along.
    over: float = near + 1.0
    ratio: float = (near - 1.0) / over
    rest: float = (near - 1.0 - ratio * over) - _product_error(ratio, over) - ratio * (near - (over - 1.0))
    square: float = ratio * ratio
    series: float = 0.0
    power: cython.int
    for power in range(25, 1, -2):
        series = square * (1.0 / power + series)
    rest = 2.0 * (rest / over / (1.0 - square) + ratio * series) + twos * _LN2_REST
    coarse: float = twos * _LN2 + 2.0 * ratio
    rest += twos * _LN2 - coarse + 2.0 * ratio
    logarithm: float = coarse + rest
    rest -= logarithm - coarse
    return copysign(_exp(exponent * logarithm, _product_error(exponent, logarithm) + exponent * rest), rough)


def _sine(x: float, quarters: cython.int) -> float:
    """The sine of `x` plus some quarter turns."""
    if not fabs(x) < 1e6:
        if not fabs(x) < _INFINITY:
            return _NAN
        # This errs by less than the gap between two floats of that size.
        x = fmod(x, 2.0 * _PI)
    turns: float = floor(x * (2.0 / _PI) + 0.5)
    # A quarter turn in three parts. Multiples of the first two are exact.
    first: float = x - turns * 1.5707963267341256
    second: float = turns * 6.077100506303966e-11
    near: float = first - second
    rest: float = first - near - second - turns * 2.0222662487959506e-21
    square: float = near * near
    series: float
    quarters += cython.cast(cython.int, turns)
    if quarters & 1:
        series = 1.0 / 479001600.0 - square * (1.0 / 87178291200.0 - square * (1.0 / 20922789888000.0))
        series = 1.0 / 720.0 - square * (1.0 / 40320.0 - square * (1.0 / 3628800.0 - square * series))
        series = square * square * (1.0 / 24.0 - square * series) - near * rest
        first = 1.0 - 0.5 * square
        first += 1.0 - first - 0.5 * square + series
    else:
        series = 1.0 / 6227020800.0 - square * (1.0 / 1307674368000.0 - square * (1.0 / 355687428096000.0))
        series = 1.0 / 5040.0 - square * (1.0 / 362880.0 - square * (1.0 / 39916800.0 - square * series))
        series = 1.0 / 6.0 - square * (1.0 / 120.0 - square * series)
        first = near + (rest * (1.0 - 0.5 * square) - near * square * series)
    return -first if quarters & 2 else first


def _atan(ratio: float) -> float:
    """For a ratio from 0 to 1."""
    # The nearest quarter, and its arc tangent.
    mark: float = 0.0
    known: float = 0.0
    if ratio > 0.875:
        mark, known = 1.0, 0.7853981633974483
    elif ratio > 0.625:
        mark, known = 0.75, 0.6435011087932844
    elif ratio > 0.375:
        mark, known = 0.5, 0.4636476090008061
    elif ratio > 0.15:
        mark, known = 0.25, 0.24497866312686414
    near: float = (ratio - mark) / (1.0 + ratio * mark)
    square: float = near * near
    series: float = 1.0 / 13.0 - square * (1.0 / 15.0 - square * (1.0 / 17.0 - square * (1.0 / 19.0)))
    series = 1.0 / 7.0 - square * (1.0 / 9.0 - square * (1.0 / 11.0 - square * series))
    return known + (near - near * square * (1.0 / 3.0 - square * (1.0 / 5.0 - square * series)))


def _exp(x: float, rest: float) -> float:
    """e to the power `x + rest`, where `rest` is too small to be added first."""
    if not -746.0 < x <= 709.782712893384:
        return 0.0 if x < 0.0 else x * _INFINITY
    twos: float = floor(x * 1.4426950408889634 + 0.5)
    first: float = x - twos * _LN2
    rest -= twos * _LN2_REST
    near: float = first + rest
    rest += first - near
    series: float = 1.0 / 39916800.0 + near * (1.0 / 479001600.0 + near * (1.0 / 6227020800.0))
    series = 1.0 / 40320.0 + near * (1.0 / 362880.0 + near * (1.0 / 3628800.0 + near * series))
    series = 1.0 / 120.0 + near * (1.0 / 720.0 + near * (1.0 / 5040.0 + near * series))
    series = near * near * (0.5 + near * (1.0 / 6.0 + near * (1.0 / 24.0 + near * series)))
    first = 1.0 + near
    return ldexp(first + (1.0 - first + near + (series + rest * first)), cython.cast(cython.int, twos))


def _product_error(a: float, b: float) -> float:
    """What `a * b` loses to rounding, found by splitting each into halves whose products are exact."""
    a_high: float = a * 134217729.0 - (a * 134217729.0 - a)
    b_high: float = b * 134217729.0 - (b * 134217729.0 - b)
    a_low: float = a - a_high
    b_low: float = b - b_high
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low
