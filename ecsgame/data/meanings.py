"""Checking values that mean more than their type says: colours, durations, masks and files."""

from collections.abc import Sequence
from typing import Any

from ecsgame.core.assets import Assets
from ecsgame.core.colors import rgba
from ecsgame.core.controls import control_name, split_player
from ecsgame.core.durations import to_period, to_ticks
from ecsgame.core.kinds import Kind
from ecsgame.data.scalars import Check, check_for
from ecsgame.data.syntax import escape_braces
from ecsgame.errors import InvalidValueError, brief, suggest
from ecsgame.formats.images import image_size

ALL_BITS = 0xFFFFFFFF
SOUND_SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")


class Meanings:
    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self.tick_rate = 60
        self.masks = {"all": ALL_BITS, "none": 0}

    def name_masks(self, names: Sequence[str]) -> None:
        if len(names) > 32 or len({*names, *self.masks}) != len(names) + 2:
            raise InvalidValueError("give at most 32 different names, other than all and none.")
        self.masks |= {name: 1 << bit for bit, name in enumerate(names)}

    def check_for(self, kind: Kind) -> Check:
        checks: dict[Kind, Check] = {
            Kind.COLOR: self._color,
            Kind.DURATION: self._duration,
            Kind.INTERVAL: self._interval,
            Kind.MASK: self._mask,
            Kind.FILE: self._file,
            Kind.IMAGE: self._image,
            Kind.SOUND: self._sound,
            Kind.INPUT: self._input,
            Kind.ENTITY: self._entity,
            Kind.FORMULA: self._formula,
            Kind.VARIABLE: self._variable,
            Kind.LIVE_TEXT: lambda value: escape_braces(check_for(str)(value)),
        }
        return checks.get(kind, self._name)

    def _color(self, value: Any) -> Any:
        if isinstance(value, list | tuple) and all(type(channel) in (int, float) for channel in value):
            return rgba(check_for(tuple[float, ...])(value))
        rgba(check_for(str)(value))
        return value.strip()

    def _duration(self, value: Any) -> Any:
        to_ticks(value if isinstance(value, str) else check_for(float)(value), self.tick_rate)
        return value

    def _interval(self, value: Any) -> Any:
        to_period(self._duration(value), self.tick_rate)
        return value

    def _mask(self, value: Any) -> int:
        if isinstance(value, str | list):
            mask = 0
            for name in [value] if isinstance(value, str) else value:
                if not isinstance(name, str) or name not in self.masks:
                    hint = suggest(str(name), self.masks)
                    raise InvalidValueError(f"{brief(name)} is not among the masks named in [game].{hint}")
                mask |= self.masks[name]
            return mask
        bits: int = check_for(int)(value)
        if not -(2**31) <= bits <= ALL_BITS:
            raise InvalidValueError(f"a mask has 32 bits, and {bits:#x} needs more.")
        return bits & ALL_BITS

    def _file(self, value: Any) -> str:
        name = self._name(value)
        if not name.isprintable():
            raise InvalidValueError(f"{brief(name)} has an escape in it. In a path, write / for \\.")
        self.assets.find(name)
        return name

    def _image(self, value: Any) -> str:
        name = self._file(value)
        self.assets.load(name, image_size)
        return name

    def _sound(self, value: Any) -> str:
        name = self._file(value)
        if not name.lower().endswith(SOUND_SUFFIXES):
            raise InvalidValueError(f"{name} is not a sound. Use {', '.join(SOUND_SUFFIXES)}.")
        return name

    def _formula(self, value: Any) -> Any:
        if isinstance(value, str):
            text = value.strip()
            return text[1:-1] if text.startswith("{") and text.endswith("}") else text
        return value if isinstance(value, bool) else check_for(float)(value)

    def _variable(self, value: Any) -> str:
        name = self._name(value)
        if not all(part.isidentifier() for part in name.split(".")):
            raise InvalidValueError(f"expected the name of a variable, not {brief(name)}.")
        return name

    def _input(self, value: Any) -> str:
        name = self._name(value)
        player, action = split_player(name)
        return f"player{player}.{action}" if player else control_name(name) if "." in name else name

    def _entity(self, value: Any) -> int:
        if type(value) is not int:
            raise InvalidValueError(f"expected an entity, not {brief(value)}.")
        return value

    def _name(self, value: Any) -> str:
        name: str = check_for(str)(value).strip()
        if not name:
            raise InvalidValueError("expected a name, not empty text.")
        return name
