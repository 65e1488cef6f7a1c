"""The camera and screen shake."""
