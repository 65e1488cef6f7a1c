"""The broad phase, the life cycle of contacts and the rigid-body solver."""
