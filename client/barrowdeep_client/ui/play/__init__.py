"""The play screen, and all that opens over it."""
