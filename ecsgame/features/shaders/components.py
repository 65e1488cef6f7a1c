"""Shaders, and the values of their uniforms."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from ecsgame.core.kinds import Color, FileName, ImageName, TagName
from ecsgame.core.naming import name_of
from ecsgame.errors import NotFoundError, suggest

Uniform = float | tuple[float, ...] | str


class _Uniforms:
    """Each of `uniforms` is an attribute too, and so has a path that rules and tweens can use."""

    _OPEN = "uniforms"

    @staticmethod
    def _annotation_of(name: str) -> Any:
        if name.lower().endswith("color"):
            return Color
        return ImageName if name.lower().endswith("image") else float | tuple[float, ...]

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["uniforms"][name]
        except KeyError:
            raise _NoUniformError(
                f"this {type(self).__name__} has no {name!r}."
                + (suggest(name, vars(self).get("uniforms", ())) or " Give it a value in `uniforms`.")
            ) from None

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "uniforms":
            value = dict(value)  # many may be made from one table
        if name in self.__dataclass_fields__ or name.startswith("_"):
            object.__setattr__(self, name, value)
        else:
            self.uniforms[name] = value

    if TYPE_CHECKING:
        uniforms: dict[str, Uniform]


class _NoUniformError(NotFoundError, AttributeError):
    pass


@dataclass
class Shader(_Uniforms):
    """Draws the entity through the GLSL in `file`.

    `uniforms` gives values by name: a number, up to four numbers, a colour if the name ends in `color`, or
    an image if it ends in `image`. Each is then a field, as in "Shader.amount", to set or to tween.
    """

    file: FileName
    uniforms: dict[str, Uniform] = field(default_factory=dict)


@dataclass
class CameraShader(_Uniforms):
    """Draws all that a camera sees through the GLSL in `file`. `uniforms` are as for a Shader.

    It is for the cameras that have the tag `camera`, or else for its own entity's Camera, or else for all.
    With a Hud, it is for the whole screen, the Hud included. Of several, the oldest is applied first.
    """

    file: FileName
    uniforms: dict[str, Uniform] = field(default_factory=dict)
    _: KW_ONLY
    camera: TagName | None = None

    def __post_init__(self) -> None:
        self.camera = name_of(self.camera)
