"""Damage, healing and invulnerability."""
