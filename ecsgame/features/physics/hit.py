"""What a ray or a moving shape met."""

from typing import NamedTuple


class Hit(NamedTuple):
    """`point` is on the `entity`, and `normal` leads out of it. `fraction` is how much of the way was gone.

    `distance` is the gap that was left there, which is negative where the two overlap.
    """

    entity: int
    point: tuple[float, float]
    normal: tuple[float, float]
    fraction: float
    distance: float
