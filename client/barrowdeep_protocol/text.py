"""Keeping other people's text from acting on a terminal."""


def printable(text: str) -> str:
    """`text` without control, formatting or unassigned characters."""
    return text if text.isprintable() else "".join(c for c in text if c.isprintable())
