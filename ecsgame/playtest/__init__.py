"""Bots that play a game without a window, and what they find wrong with it."""
