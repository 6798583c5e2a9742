"""What accounts and characters may be called."""

import re

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[ _'-][A-Za-z0-9]+)*")
SHORTEST, LONGEST = 2, 20


class RefusalError(Exception):
    """Something asked for cannot be had. The text is one sentence for whoever asked."""

    needs: str | None = None
    """What a client can tell its player to get."""


def checked_name(typed: str) -> str:
    """Plain letters only, so that no name can imitate another or act on a terminal."""
    name = typed.strip()
    if not (SHORTEST <= len(name) <= LONGEST and _NAME.fullmatch(name)):
        raise RefusalError(
            f"A name is {SHORTEST} to {LONGEST} letters (A-Z) and digits, starting with a letter; "
            "a space, hyphen, underscore or apostrophe may join its parts."
        )
    return name
