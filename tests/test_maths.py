import hashlib
import math
import random
import struct

import pytest

from ecsgame import maths

RANGES = {
    "sin": [(-1e5, 1e5)],
    "cos": [(-7, 7)],
    "atan2": [(-9, 9), (-9, 9)],
    "exp": [(-745, 709)],
    "pow": [(0, 100), (-8, 8)],
}
ODD = [0.0, -0.0, 1.0, -1.0, 2.0, -3.0, math.inf, -math.inf, math.nan]


def arguments(name):
    chance = random.Random(name)
    return [[chance.uniform(*ends) for ends in RANGES[name]] for _ in range(3000)]


def outcome(function, *numbers):
    try:
        result = function(*numbers)
    except (ValueError, OverflowError) as error:
        return type(error)
    return f"{result:.14}"


@pytest.mark.parametrize("name", RANGES)
def test_results_are_within_two_roundings_of_the_platforms(name):
    for numbers in arguments(name):
        right = getattr(math, name)(*numbers)
        assert abs(getattr(maths, name)(*numbers) - right) <= 2 * math.ulp(right), numbers


def test_every_platform_gives_the_same_bits():
    results = [getattr(maths, name)(*numbers) for name in RANGES for numbers in arguments(name)]
    assert hashlib.sha256(struct.pack(f"<{len(results)}d", *results)).hexdigest()[:16] == "265f7abf482604ea"


@pytest.mark.parametrize("name", ["atan2", "pow"])
def test_zeros_infinities_and_refusals_are_as_in_math(name):
    for a in ODD:
        for b in [*ODD, 0.5, 1e4]:
            assert outcome(getattr(maths, name), a, b) == outcome(getattr(math, name), a, b), (a, b)


def test_what_is_exact_comes_out_exact():
    assert (maths.sin(math.pi / 2), maths.cos(math.pi), maths.exp(0)) == (1, -1, 1)
    assert [math.degrees(maths.atan2(*at)) for at in [(1, 1), (1, 0), (1, -1), (0, -1)]] == [45, 90, 135, 180]
    assert all(maths.pow(n, 3) == n**3 and maths.pow(n * n, 0.5) == abs(n) for n in range(-300, 300))


def test_huge_arguments_give_a_sensible_result():
    assert maths.sin(1e9) == pytest.approx(math.sin(1e9), abs=math.ulp(1e9))
    assert abs(maths.cos(1e300)) <= 1
    assert (maths.exp(-1e300), maths.exp(1e300)) == (0, math.inf)
    assert all(math.isnan(it) for it in (maths.sin(math.inf), maths.cos(math.nan), maths.exp(math.nan)))
