"""Particle emitters."""
