"""Backing a world up, restoring it, and moving it to another database."""
