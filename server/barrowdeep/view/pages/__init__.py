"""The answers to a player's questions."""
