"""Drawing an entity, a view or the screen through a shader."""

from collections.abc import Mapping
from functools import partial
from math import hypot
from typing import Any

from ecsgame.core.faults import BAD_DATA, blaming, drawing_fault
from ecsgame.errors import InvalidValueError
from ecsgame.features.camera.components import Camera
from ecsgame.features.shaders.components import CameraShader, Shader
from ecsgame.features.shaders.source import Source, glsl, read_source
from ecsgame.features.shaders.uniforms import pixels_of, values_for
from ecsgame.render.atlas import Region
from ecsgame.render.batch import Batch
from ecsgame.render.filters import Filter, show
from ecsgame.render.frame import Effect
from ecsgame.render.images import region_of
from ecsgame.render.layers import Hud
from ecsgame.render.painter import Painter
from ecsgame.render.projection import area_of
from ecsgame.render.quads import FORM, MODEL_WORDS

# Seconds. TIME starts again after this long, before 32 bits grow too coarse for it.
TIME_WRAPS = 3600
# Texels. A picture is halved until its blur reaches no further.
LONGEST_BLUR = 6


class _ShaderPainter(Painter):
    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> None:
        """It has no picture of its own."""

    def _read(self, entity: int, shader: Any) -> tuple[Source, dict[str, Any]]:
        try:
            source = self.world.assets.load(shader.file, read_source)
            values = values_for(source, shader.uniforms)
            for name, declared in source.uniforms.items():
                if not declared.default:
                    values[name] = region_of(self.batch, self.world.assets, values[name], True).page
            if "blur" in source.pragmas and self.component is Shader:
                raise InvalidValueError(only_for_cameras(source))
        except BAD_DATA as error:
            raise drawing_fault(entity, shader, error) from error
        return source, values

    def _uniforms(self, source: Source, values: Mapping[str, Any], scale: float) -> dict[str, Any]:
        time = max(0.0, self.world.tick - 1 + self.blend) * self.world.dt % TIME_WRAPS
        own = {source.uniforms[name].key: value for name, value in values.items()}
        return {**own, "TIME": (time,), "ecs_scale": (scale,)}


def only_for_cameras(source: Source) -> str:
    return f"{source.name} blurs, which only a CameraShader can do."


class ShaderPainter(_ShaderPainter):
    wraps = True

    def __init__(self, world: Any, batch: Batch) -> None:
        super().__init__(world, batch, Shader)
        self._first_model = 0
        self._margin = 0.0

    def enter(self, entity: int, drawing: Any) -> None:
        source, values = self._read(entity, drawing)
        uniforms = self._uniforms(source, values, self.batch.scale)
        self.batch.use_effect(Effect(str(source.path), source.glsl, uniforms))
        self._first_model = self.batch.model_count
        self._margin = pixels_of("margin", source, values) * self.batch.scale

    def leave(self) -> None:
        self.batch.use_effect(None)
        for model in range(self._first_model, self.batch.model_count) if self._margin else ():
            if self.batch.models[model * MODEL_WORDS + FORM] >= 0:
                _widen(self.batch.models, model * MODEL_WORDS, self._margin)


def _widen(numbers: Any, at: int, margin: float) -> None:
    """Moves each side of a rectangle out by `margin` screen pixels, and leaves its picture where it is."""
    corner, right, below = (numbers[start : start + 4] for start in (at, at + 4, at + 8))
    wide, high = (margin / max(hypot(it[0] - corner[0], it[1] - corner[1]), 1e-6) for it in (right, below))
    for part in range(4):
        across, down = (right[part] - corner[part]) * wide, (below[part] - corner[part]) * high
        numbers[at + part] -= across + down
        numbers[at + 4 + part] += across - down
        numbers[at + 8 + part] += down - across


def _camera_of(world: Any, view: Any) -> int | None:
    """The newest camera that draws in this view's part of the screen."""
    found = None
    for entity, (camera,) in world.query(Camera):
        if view is world.view:
            found = entity if camera.viewport is None else found
        elif camera.viewport is not None and camera.view and area_of(camera.view, 1) == area_of(view, 1):
            found = entity
    return found


class CameraShaderPainter(_ShaderPainter):
    def __init__(self, world: Any, batch: Batch) -> None:
        super().__init__(world, batch, CameraShader)

    def filters(self, view: Any, scale: float) -> list[Filter]:
        shaders = self.world.query(CameraShader)
        return [
            partial(self._apply, entity, it, scale) for entity, (it,) in shaders if self._is_for(entity, view)
        ]

    def _is_for(self, entity: int, view: Any) -> bool:
        if view is None or self.world.has(entity, Hud):
            return view is None and self.world.has(entity, Hud)
        tag = self.world.get(entity, CameraShader).camera
        if tag is None and not self.world.has(entity, Camera):
            return True
        with blaming(entity, "its CameraShader's camera is not a tag"):
            return _camera_of(self.world, view) in ([entity] if tag is None else self.world.tagged(tag))

    def _apply(self, entity: int, shader: CameraShader, scale: float, picture: Region) -> Effect:
        source, values = self._read(entity, shader)
        uniforms = self._uniforms(source, values, scale)
        if "blur" in source.pragmas:
            small = {**uniforms, "ecs_scale": (scale / 2,)}
            first = Effect(str(source.path), source.before_blur, small) if source.before_blur else None
            uniforms["ecs_blurred"] = self._blur(
                picture, pixels_of("blur", source, values) * scale, first
            ).page
        return Effect(str(source.path), source.glsl, uniforms)

    def _blur(self, picture: Region, reach: float, first: Effect | None) -> Region:
        while first or (reach > LONGEST_BLUR and max(picture.width, picture.height) > 1):
            picture = self._copy(picture, (picture.width + 1) // 2, (picture.height + 1) // 2, first)
            reach, first = reach / 2, None
        for stride in ((reach / 4 / picture.width, 0.0), (0.0, reach / 4 / picture.height)):
            blur = Effect("the blur", glsl("blur"), {"stride": stride})
            picture = self._copy(picture, picture.width, picture.height, blur)
        return picture

    def _copy(self, picture: Region, width: int, height: int, effect: Effect | None) -> Region:
        copy: Region = self.batch.transients.target(width, height)
        self.batch.begin_pass(target=copy.page, clear=0)
        show(self.batch, picture, effect)
        return copy
