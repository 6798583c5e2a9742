"""Killing a real server during play, and judging what its world holds afterwards."""
