"""What every world has: the entity store, queries, stages, events, the clock and snapshots."""
