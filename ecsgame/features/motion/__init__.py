"""Velocity, acceleration, drag and speed limits."""
