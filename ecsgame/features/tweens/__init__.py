"""Tweens and timed boosts."""
