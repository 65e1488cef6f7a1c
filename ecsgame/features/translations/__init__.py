"""Showing texts in the language that the player chose."""
