"""Several players, each with a gamepad or keys of their own."""
