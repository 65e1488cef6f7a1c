"""Turns a world into buffers of quads. It knows no window system and no graphics API."""
