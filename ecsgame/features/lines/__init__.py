"""Lines through points, and the trails that moving things leave."""
