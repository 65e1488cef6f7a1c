"""Lights, the ambient colour, and the shadows of colliders."""
