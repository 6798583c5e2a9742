"""What every fair bot is: server messages go in, requests come out."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from barrowdeep.content.catalogue import Content
from barrowdeep_client.state import GameState
from barrowdeep_protocol.codec import ServerMessage
from barrowdeep_protocol.requests import Request

Style = Literal["careful", "reckless", "scumming", "farming"]


@dataclass(frozen=True)
class Orders:
    """What a bot is asked to do. One that has no use for a field ignores it."""

    seed: int = 0
    """For a bot that needs dice of its own."""
    style: Style = "careful"
    stay: float = 0
    """The seconds that a scummer gives each floor, if more than the one behind takes to expire."""
    dungeon: str | None = None
    """The only one to go down."""
    quarry: str | None = None
    """The one monster it has come for. It stops if it dies or leaves."""
    leader: str | None = None
    """A character to join and follow."""
    followers: tuple[str, ...] = ()


class Move(NamedTuple):
    request: Request | None
    pause: float = 0
    """Seconds from when the request is finished until the bot is asked again."""


class Bot(ABC):
    """It may know the content files, as a veteran does, but nothing of the live world."""

    def __init__(self, content: Content, orders: Orders) -> None:
        self.content = content
        self.orders = orders
        self.state = GameState()
        self.done = False
        """Set it to end the run."""

    def hear(self, message: ServerMessage) -> None:
        self.state.apply(message)

    @abstractmethod
    def decide(self, now: float) -> Move:
        """Asked once the last command is finished and the character has stopped repeating it.

        A question's answer is heard first. For a run to replay, go by `now`, never the wall clock.
        """

    def regrets(self) -> bool:
        """Asked when it is hurt while its command waits. True cancels that, to decide again."""
        return False

    def report(self) -> dict[str, Any]:
        """More keys for the report of its run."""
        return {}
