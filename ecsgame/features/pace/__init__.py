"""Slow motion, double speed and hit-stop."""
