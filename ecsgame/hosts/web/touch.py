"""Choosing the controls that a touch screen shows, from the input that a game has asked about."""

from typing import Any

from ecsgame.core.input import Input

ARROWS = {way: f"key.{way}" for way in ("left", "right", "up", "down")}
LETTERS = dict(zip(ARROWS, ("key.a", "key.d", "key.w", "key.s"), strict=True))
MOST_BUTTONS = 9


def touch_controls(given: Input) -> dict[str, Any]:
    """`ways` has the key for each way of the pad, and `buttons` has a label for each other key."""
    actions = {name: controls for name, controls in given.bindings.items() if name in given.named}
    labels: dict[str, str] = {}
    for name, controls in actions.items():
        keys = [it for it in controls if it.startswith("key.")]
        if keys and keys[0] not in labels:
            labels[keys[0]] = name
    bound = {control for controls in actions.values() for control in controls}
    labels |= {key: key[4:] for key in sorted(given.named - bound) if key.startswith("key.")}
    steering = ARROWS if labels.keys() & ARROWS.values() else LETTERS
    if len(labels.keys() & steering.values()) < 2:  # a lone one, such as S to shoot, is better as a button
        steering = {}
    ways = {way: key for way, key in steering.items() if key in labels}
    buttons = [(key, label.replace("_", " ")) for key, label in labels.items() if key not in ways.values()]
    return {"ways": ways, "buttons": dict(buttons[:MOST_BUTTONS])}
