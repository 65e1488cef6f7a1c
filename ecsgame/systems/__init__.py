"""The built-in systems. Each does one thing and can be used alone."""
