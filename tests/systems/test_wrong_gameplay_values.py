from contextlib import suppress
from math import inf, nan

import pytest

from ecsgame import (
    Aim,
    Button,
    Camera,
    Chase,
    Drag,
    EcsGameError,
    Emitter,
    Health,
    Menu,
    Parent,
    Patrol,
    Position,
    SpeedLimit,
    Sprite,
    Tags,
    Thrust,
    Tween,
    Tweens,
    Velocity,
    World,
    damage,
)
from ecsgame.core.fields import fields_of
from tests.pictures import canvas_of

WRONG = [None, nan, inf, -1, 0, 1e308, "x", (), (1,), (nan, inf), [[]]]
MAKERS = [
    lambda: Aim("hero", turn_rate=90, range=500),
    lambda: Button("Go"),
    lambda: Camera(follow="hero", smoothing=1),
    lambda: Chase("hero", turn_rate=90, flip=True),
    lambda: Drag(),
    lambda: Emitter(rate=100, burst=2),
    lambda: Health(9, invulnerability=1, blink=True),
    lambda: Menu(["Go"], title="Game"),
    lambda: Parent(1),
    lambda: Patrol([(1, 0)], wait="1 tick"),
    lambda: SpeedLimit(maximum=1),
    lambda: Thrust(),
    lambda: Tween("Position.x", by=1, repeat=True, duration="1 tick"),
    lambda: Tweens([Tween("Position.x", to=1)]),
]


@pytest.mark.parametrize("make", MAKERS, ids=lambda make: type(make()).__name__)
def test_a_wrong_value_in_any_field_is_refused_cleanly_and_harms_nothing_else(make):
    for name in [field.name for field in fields_of(type(make())).values() if field.settable]:
        for wrong in WRONG:
            world, component = World(), make()
            hero = world.spawn(Position(50, 50), Tags("hero"))
            entity = world.spawn(Position(), Velocity(3, 4), Sprite("orb.png"), component)
            setattr(component, name, wrong)
            world.input.press("confirm")
            # Python's own TypeError is fair for a value of the wrong type, and never for a number.
            with suppress(EcsGameError, *(() if isinstance(wrong, int | float) else (TypeError,))):
                if isinstance(component, Health):
                    damage(world, entity)
                world.step(3)
                if isinstance(component, Emitter):
                    canvas_of(world)
            world.despawn(entity)
            world.step(2)
            assert world.get(hero, Position) == Position(50, 50)
