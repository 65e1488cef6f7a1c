"""Loading OpenGL, and saying what to do where there is none."""

import sys

from ecsgame.core.collector import loading_code
from ecsgame.errors import EcsGameError

__all__ = ["gl", "no_opengl"]


def no_opengl(cause: object) -> EcsGameError:
    if sys.platform == "linux":
        remedy = "Install Mesa. On Debian and Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri"
    else:
        remedy = "Update the graphics driver. A virtual machine needs its 3D acceleration switched on."
    return EcsGameError(f"drawing needs OpenGL 3.3, which is not available ({cause}). {remedy}")


try:
    with loading_code():
        import pyglet.gl as gl
except ImportError as error:
    raise no_opengl(error) from None
