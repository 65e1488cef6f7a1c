"""Damage, healing, invulnerability and knockback."""
