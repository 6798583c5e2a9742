"""A character's companions: how they follow and fight, and what a band does together."""
