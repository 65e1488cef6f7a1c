"""Windows, pictures, input devices and sound. No other package imports pyglet."""

import sys

if sys.platform != "emscripten":
    import pyglet

    # pyglet reads these as its modules load, so they come before everything else in this package.
    pyglet.options.shadow_window = False  # or importing would need a display
    pyglet.options.debug_gl = False  # or every OpenGL call would be followed by an error check
    pyglet.options["dpi_scaling"] = "platform"  # or a window would be enlarged twice for a dense screen
