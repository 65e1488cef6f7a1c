"""Entities that despawn after a time."""
