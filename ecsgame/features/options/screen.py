"""The widgets of the options screen."""

from collections.abc import Sequence
from typing import Any

from ecsgame.features.options.bindings import Bindings, of_device, spoken, words_for
from ecsgame.features.options.components import Options
from ecsgame.features.options.settings import VARIABLE, VOLUMES
from ecsgame.features.ui.components import Button
from ecsgame.features.ui.scope import escaped
from ecsgame.features.ui.widgets import Column, Label, Row, Selector, Slider, Toggle

# By whether the control is a gamepad's.
REBIND = {False: "options_rebind_key_", True: "options_rebind_pad_"}
RESET = "options_reset_"
# In multiples of the text's size.
BINDING_WIDTH = 9.5
HEADING_SIZE = 0.75


def widgets_of(options: Options, bindings: Bindings, languages: Sequence[str], size: float) -> list[Any]:
    lines: list[Any] = [Slider(f"{VARIABLE}.{key}", label=label) for key, label in VOLUMES.items()]
    lines.append(Toggle(f"{VARIABLE}.fullscreen", label="Fullscreen"))
    if len(languages) > 1:
        lines.append(Selector("language", label="Language", options=tuple(languages)))
    lines += options.items
    if bindings:
        style: dict[str, Any] = {
            "width": size * BINDING_WIDTH,
            "size": size * HEADING_SIZE,
            "align": "center",
        }
        lines.append(Row([Label("Keyboard", **style), Label("Gamepad", **style)], align="right"))
    for number, (action, controls) in enumerate(bindings.items()):
        buttons = [
            Button(
                "Press..." if options.rebinding == (action, pad) else words_for(of_device(controls, pad)),
                event=REBIND[pad],
                width=size * BINDING_WIDTH,
            )
            for pad in (False, True)
        ]
        # Repeated once, so that its buttons' events say which action they stand for.
        lines.append(
            Row([Label(escaped(spoken(action)), grow=True, align="right"), *buttons], each=f"[{number}]")
        )
    leaving = [Button("Reset controls", event=RESET, grow=True)] if bindings else []
    return [Label(options.title, title=True), Column(lines), Row([*leaving, Button("Back", grow=True)])]
