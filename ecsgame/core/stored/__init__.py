"""Snapshots as files: versioned JSON that holds data, and names no code to run or import."""
