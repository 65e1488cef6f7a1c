"""Aiming, chasing and patrolling."""
