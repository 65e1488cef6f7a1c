"""Helpers for testing games and systems with pytest."""
