"""Sounds that belong to entities."""
