"""Turns a Tilemap into entities."""
