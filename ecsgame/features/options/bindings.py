"""Giving an action another control, and naming controls for the player."""

from collections.abc import Mapping, Sequence

from ecsgame.core.controls import split_player

Bindings = Mapping[str, Sequence[str]]

LONGEST_NAMES = 14


def is_of_pad(control: str) -> bool:
    return control.startswith("pad")


def of_device(controls: Sequence[str], pad: bool) -> list[str]:
    """A gamepad's, or else those of the keyboard and the mouse."""
    return [control for control in controls if is_of_pad(control) == pad]


def rebound(bindings: Bindings, action: str, control: str) -> dict[str, list[str]]:
    """The actions that change when `control` replaces those of its device. One that had it gives it up."""
    pad = is_of_pad(control)
    freed = [it for it in of_device(bindings[action], pad) if it != control]
    changed = {action: sorted([control, *of_device(bindings[action], not pad)], key=is_of_pad)}
    for other, controls in bindings.items():
        if other != action and control in controls:
            kept = [it for it in controls if it != control]
            # It must not be left with no way to be pressed.
            changed[other] = (
                kept if of_device(kept, pad) else sorted(kept + (freed[:1] or [control]), key=is_of_pad)
            )
    return changed


def words_for(controls: Sequence[str]) -> str:
    """As many as fit a button."""
    names = [_name_of(control) for control in controls] or ["-"]
    return both if len(both := ", ".join(names[:2])) <= LONGEST_NAMES else names[0]


def _name_of(control: str) -> str:
    device, _, name = control.partition(".")
    if device == "mouse":
        return f"Mouse {name.replace('_', ' ')}"
    return f"D-pad {name}" if is_of_pad(control) and name in ("left", "right", "up", "down") else spoken(name)


def spoken(name: str) -> str:
    player, action = split_player(name)
    words = action.replace("_", " ")
    return f"Player {player} {words}" if player else words.capitalize()
