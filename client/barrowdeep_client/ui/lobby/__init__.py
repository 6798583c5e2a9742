"""The screens before play: logging in, the character list and creation."""
