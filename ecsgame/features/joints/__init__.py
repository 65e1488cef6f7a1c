"""Joints between bodies, and what is built of them."""
