"""Menus of items and spells."""
