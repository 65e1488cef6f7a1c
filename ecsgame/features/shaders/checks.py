"""Finds mistakes in a game file's shaders before they are drawn."""

from ecsgame.core.checks import Entry
from ecsgame.errors import InvalidValueError
from ecsgame.features.shaders.painter import only_for_cameras
from ecsgame.features.shaders.source import read_source
from ecsgame.features.shaders.uniforms import values_for


def check_camera_shader(entry: Entry) -> None:
    if (file := entry.constant("file")) is not None:
        source = entry.assets.load(file, read_source)
        if entry.component is not None:
            with entry.at("uniforms"):
                values_for(source, entry.component.uniforms)


def check_shader(entry: Entry) -> None:
    check_camera_shader(entry)
    if (file := entry.constant("file")) is not None:
        source = entry.assets.load(file, read_source)
        if "blur" in source.pragmas:
            raise InvalidValueError(only_for_cameras(source))
