"""A party. It is known by its leader, and ends when the leader leaves."""

from dataclasses import dataclass


@dataclass
class Fellow:
    """What the others know of a member who is away."""

    name: str
    level: int


@dataclass(eq=False)
class Party:
    leader: int
    name: str
    members: dict[int, Fellow]
    """By character id, the leader among them."""
