"""Sprite-sheet animation."""
