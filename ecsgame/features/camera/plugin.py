"""Registers the camera and screen shake."""

from ecsgame.core.kinds import Duration, NonNegative
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.features.camera.components import Camera
from ecsgame.features.camera.shake import ShakeSystem, shake
from ecsgame.features.camera.system import CameraSystem

__all__ = ["Camera", "shake"]

plugin = Plugin("camera")

plugin.component(Camera)
plugin.system(CameraSystem)
plugin.system(ShakeSystem)


@plugin.action
def shake_(world: Simulation, strength: NonNegative, *, duration: Duration = 0.3) -> None:
    """Shakes the view by up to this many pixels, dying away over `duration`."""
    shake(world, strength, duration)
