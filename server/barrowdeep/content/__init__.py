"""Typed records for the content files, and their loading and checking."""
