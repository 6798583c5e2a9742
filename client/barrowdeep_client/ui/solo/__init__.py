"""The screen and keys of a solo, turn-based mode."""
