"""Doors from one scene to another."""
