import pytest

from ecsgame import EcsGameError
from ecsgame.core.input import Input


@pytest.fixture
def controls():
    return Input()


def tick(controls, name):
    controls.advance()
    return [state for state in ("pressed", "held", "released") if getattr(controls, state)(name)]


def test_pressed_held_released(controls):
    controls.press("Key.Space ")
    assert [tick(controls, "jump"), tick(controls, "jump")] == [["pressed", "held"], ["held"]]
    controls.release("key.space")
    assert [tick(controls, "jump"), tick(controls, "jump")] == [["released"], []]


def test_two_clicks_within_a_tick_are_both_seen_where_they_were_made(controls):
    for x in (10, 20):
        controls.move_pointer(x, 0)
        controls.press("mouse.left")
        controls.release("mouse.left")
    seen = [(tick(controls, "mouse.left"), controls.pointer[0]) for _ in range(3)]
    assert seen == [(["pressed", "held", "released"], 10), (["pressed", "held", "released"], 20), ([], 20)]


def test_an_action_stays_down_while_any_of_its_controls_is(controls):
    controls.press("key.left")
    controls.advance()
    controls.press("key.a")
    assert tick(controls, "left") == ["held"]
    controls.release("key.left")
    assert tick(controls, "left") == ["held"]


@pytest.mark.parametrize(("push", "axis"), [(0.15, 0), (-0.6, -0.5), (1, 1), (7, 1)])
def test_a_stick_has_a_dead_zone(controls, push, axis):
    controls.move_axis("pad.left_x", push)
    controls.advance()
    assert controls.axis("left", "right") == pytest.approx(axis)


@pytest.mark.parametrize(
    ("wrong", "right"), [("key.spce", "key.space"), ("space", "key.space"), ("jmp", "jump")]
)
def test_a_wrong_name_gets_the_nearest(controls, wrong, right):
    with pytest.raises(EcsGameError, match=f"Did you mean {right}"):
        controls.press(wrong)
