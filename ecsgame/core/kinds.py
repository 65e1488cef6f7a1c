"""Kinds of field. Annotating a field with one tells game files how to read and check it."""

from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from typing import Annotated, Literal

from annotated_types import Ge, Gt, Le


class Kind(Enum):
    """Marks a field whose value means more than its Python type says."""

    COLOR = "color"
    DURATION = "duration"
    ENTITY = "entity"
    EVENT = "event"
    FILE = "file"
    FORMULA = "formula"
    IMAGE = "image"
    INPUT = "input"
    INTERVAL = "interval"
    LIVE_TEXT = "live text"
    MASK = "mask"
    PREFAB = "prefab"
    SCENE = "scene"
    SOUND = "sound"
    TAG = "tag"
    VARIABLE = "variable"
    WIDGET = "widget"


Point = tuple[float, float]
Align = Literal["left", "center", "right"]
VerticalAlign = Literal["top", "center", "bottom"]
Positive = Annotated[float, Gt(0)]
NonNegative = Annotated[float, Ge(0)]
Proportion = Annotated[float, Ge(0), Le(1)]
Count = Annotated[int, Ge(0)]
# From the left to the right.
Pan = Annotated[float, Ge(-1), Le(1)]

# A CSS colour such as "gold" or "#ffd700", or red, green, blue and perhaps alpha from 0 to 255.
Color = Annotated[str | tuple[int, ...], Kind.COLOR]
# Seconds, or text such as "30 ticks" or "20 ms".
Duration = Annotated[float | Fraction | str, Kind.DURATION]
# A duration that is worked out afresh each time: by a function, or by an expression in a game file.
Interval = Annotated[float | Fraction | str | Callable[[], float | Fraction | str], Kind.INTERVAL]
# 32 bits. Game files may give a list of names.
Mask = Annotated[int, Kind.MASK]
# Text whose {expressions} are filled in whenever it is shown.
LiveText = Annotated[str, Kind.LIVE_TEXT]
# A value, or an expression that is worked out whenever it is shown.
Formula = Annotated[float | str, Kind.FORMULA]
Condition = Annotated[bool | str, Kind.FORMULA]

EntityId = Annotated[int, Kind.ENTITY]
EventName = Annotated[str, Kind.EVENT]
FileName = Annotated[str, Kind.FILE]
ImageName = Annotated[str, Kind.IMAGE]
InputName = Annotated[str, Kind.INPUT]
PrefabName = Annotated[str, Kind.PREFAB]
SceneName = Annotated[str, Kind.SCENE]
SoundName = Annotated[str, Kind.SOUND]
TagName = Annotated[str, Kind.TAG]
# Of the game, the scene or the entity. After a dot comes a key of a table that it holds.
VariableName = Annotated[str, Kind.VARIABLE]
