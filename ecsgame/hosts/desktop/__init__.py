"""The desktop host: a pyglet window, its input devices and the sound card."""
