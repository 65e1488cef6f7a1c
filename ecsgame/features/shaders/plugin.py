"""Registers shaders."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.shaders.checks import check_camera_shader, check_shader
from ecsgame.features.shaders.components import CameraShader, Shader
from ecsgame.features.shaders.painter import CameraShaderPainter, ShaderPainter

__all__ = ["CameraShader", "Shader"]

plugin = Plugin("shaders")

plugin.component(CameraShader)
plugin.component(Shader)
plugin.painter(CameraShader)(CameraShaderPainter)
plugin.painter(Shader)(ShaderPainter)
plugin.check(CameraShader)(check_camera_shader)
plugin.check(Shader)(check_shader)
