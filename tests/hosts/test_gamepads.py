"""pyglet's own Controller class is driven through a made-up device, so its conventions are the real ones."""

from unittest.mock import Mock, call

import pytest

from ecsgame.core.input import Input
from ecsgame.hosts.desktop.gamepads import Gamepads, follow_open_window, system_gamepads

# isort: split
from pyglet.input.base import AbsoluteAxis, Button, Controller, ControllerManager, Device
from pyglet.input.controller import Relation


class Pad(Device):
    def __init__(self):
        super().__init__(None, "pad")
        self.buttons = {name: Button(name) for name in ("a", "leftshoulder", "dpup", "guide")}
        self.axes = {name: AbsoluteAxis(name, -100, 100) for name in ("leftx", "lefty")}
        self.axes["righttrigger"] = AbsoluteAxis("righttrigger", 0, 100)
        mapping = {name: Relation("button", index) for index, name in enumerate(self.buttons)}
        mapping |= {name: Relation("axis", index) for index, name in enumerate(self.axes)}
        self.controller = Controller(self, mapping)

    def get_controls(self):
        return [*self.buttons.values(), *self.axes.values()]

    def set(self, **values):
        for name, value in values.items():
            (self.buttons | self.axes)[name].value = value


class Hub(ControllerManager):
    def __init__(self, *pads):
        self.pads = pads

    def get_controllers(self):
        return [pad.controller for pad in self.pads]


@pytest.fixture
def rig():
    """A game's input, a pad that is plugged in from the start, and the hub that others are plugged into."""
    game_input, pad = Input(), Pad()
    gamepads = Gamepads(game_input, hub := Hub(pad))
    yield game_input, pad, hub
    gamepads.close()


def held(game_input, *controls):
    game_input.advance()
    game_input.advance()
    return [game_input.held(control) for control in controls]


def test_buttons_and_the_direction_pad(rig):
    game_input, pad, _ = rig
    pad.set(a=1, leftshoulder=1, dpup=1, guide=1)
    assert held(game_input, "pad.a", "pad.left_shoulder", "pad.up", "pad.down") == [True, True, True, False]
    pad.set(a=0, dpup=0)
    assert held(game_input, "pad.a", "pad.left_shoulder", "pad.up") == [False, True, False]


def test_sticks_point_as_the_screen_does(rig):
    game_input, pad, _ = rig
    pad.set(leftx=100, lefty=-100, righttrigger=100)
    assert held(game_input, "right", "up", "down", "pad.right_trigger") == [True, True, False, True]


def test_a_pad_can_come_and_go_and_leaves_nothing_held(rig):
    game_input, _, hub = rig
    late = Pad()
    hub.dispatch_event("on_connect", late.controller)
    late.set(a=1, leftx=-100)
    assert held(game_input, "pad.a", "left") == [True, True]
    hub.dispatch_event("on_disconnect", late.controller)
    assert held(game_input, "pad.a", "left") == [False, False]


def test_a_pad_at_rest_does_not_cancel_another(rig):
    game_input, pad, hub = rig
    idle = Pad()
    hub.dispatch_event("on_connect", idle.controller)
    pad.set(a=1, leftx=100)
    idle.set(a=1, leftx=3)
    idle.set(a=0)
    assert held(game_input, "pad.a", "right") == [True, True]


def test_each_pad_takes_the_lowest_free_number(rig):
    game_input, first, hub = rig
    second, third = Pad(), Pad()
    hub.dispatch_event("on_connect", second.controller)
    hub.dispatch_event("on_disconnect", first.controller)
    hub.dispatch_event("on_connect", third.controller)
    second.set(a=1)
    third.set(leftx=100)
    assert held(game_input, "pad1.a", "pad2.a", "player1.right", "player2.right") == [
        False,
        True,
        True,
        False,
    ]
    assert game_input.pads == (1, 2)


def test_rumble_reaches_one_pad_and_stops_when_the_game_does():
    pads = [Mock(), Mock()]
    gamepads = Gamepads(Input(), Mock(get_controllers=lambda: pads))
    gamepads.rumble(2, 0.5, 0.25, 0.3)
    assert pads[1].mock_calls[-2:] == [call.rumble_play_strong(0.5, 0.3), call.rumble_play_weak(0.25, 0.3)]
    pads[0].rumble_play_strong.assert_not_called()
    gamepads.close()
    pads[1].rumble_stop_strong.assert_called_once()


@pytest.mark.parametrize("error", [FileNotFoundError, AttributeError, ImportError])
def test_a_system_whose_gamepad_layer_fails_has_no_gamepads(monkeypatch, error):
    monkeypatch.setattr("ecsgame.hosts.desktop.gamepads._manager", Mock(side_effect=error))
    assert system_gamepads() is None
    Gamepads(Input(), None).close()


def test_a_pad_whose_driver_fails_leaves_the_others_working(rig):
    game_input, pad, hub = rig
    hub.dispatch_event("on_connect", Mock(open=Mock(side_effect=AttributeError)))
    pad.set(a=1)
    assert held(game_input, "pad.a") == [True]


def test_windows_is_asked_to_tell_each_new_window_of_gamepads():
    direct_input = Mock()
    follow_open_window(direct_input)
    assert direct_input.mock_calls == [
        call.on_close(),
        call.register_device_events(),
        call._recheck_devices(),
    ]
