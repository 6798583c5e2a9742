"""Blows, missiles, damage and death."""
