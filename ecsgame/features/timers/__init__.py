"""Timers and spawners."""
