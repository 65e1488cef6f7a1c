"""Sprites, figures, text and backgrounds."""
