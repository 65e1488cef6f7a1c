"""Windows, drawing, devices and sound. The only package that imports pyglet."""
