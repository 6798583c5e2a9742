"""Bots and load scenarios."""
