"""Terrain arrays, sight, flow, lines and balls."""
