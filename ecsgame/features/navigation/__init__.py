"""Aiming, chasing, patrolling and finding paths."""
