"""What a server sends, other than frames."""

from typing import Literal

from barrowdeep_protocol.common import Channel, Colour, Message, Record
from barrowdeep_protocol.frames import SiteView

ErrorCode = Literal[
    "malformed",
    "out_of_turn",
    "too_fast",
    "bad_login",
    "bad_token",
    "refused",
    "busy",
    "internal",
]

CLOSE_REPLACED = 4001
"""The close code when another connection took the character. Do not reconnect by yourself."""
CLOSE_EXPELLED = 4002
"""After a kick, a ban or a new password. The reason is a sentence to show. Do not reconnect."""


class Error(Message):
    """A request was not carried out. `text` is a sentence to show."""

    code: ErrorCode
    text: str
    needs: str | None = None
    """What a refused `register` or `login` lacks: "invitation" or "approval"."""


class CharacterEntry(Record, rename={"class_": "class"}):
    name: str
    race: str
    class_: str
    level: int
    place: str
    depth: int
    lives: int
    """0 for a character that is dead for good and cannot be played."""
    honour: str | None = None
    """A title won, such as a winner's."""
    mode: str = ""
    fate: str | None = None
    """How it ended, for one with no lives left."""
    watchable: bool = False


class Choice(Record):
    """A race, class or mode on offer."""

    id: str
    name: str
    text: str
    stats: dict[str, int]
    facts: list[str]
    """What else choosing it does, a short line each."""
    classes: list[str] = []
    """For a race, the classes open to it."""
    solo: bool = False
    """For a mode: it is a game of its own, and ignores the race and class asked for."""


class Welcome(Message):
    account: str
    token: str
    characters: list[CharacterEntry]
    races: list[Choice]
    classes: list[Choice]
    modes: list[Choice] = []


class Roster(Message):
    """The account's characters. Whoever gets this is not playing any."""

    characters: list[CharacterEntry]


class TerrainView(Record):
    name: str
    glyph: str
    colour: Colour
    passable: bool
    feature: (
        Literal["up", "down", "door", "open_door", "trap", "shop", "locker", "diggable"] | None
    ) = None
    leads_to: str | None = None
    """For an entrance, the id of the place behind it."""


class Entered(Message, rename={"class_": "class"}):
    """Play begins: forget all game state. The next frame holds everything."""

    character: str
    race: str
    class_: str
    terrain: list[TerrainView]
    """Indexed by the values in `cells`. Entry 0 is the unknown."""
    slots: list[str]
    pack_size: int
    watching: bool = False
    """The frames are another player's, and no command is taken."""
    solo: bool = False
    symbols: dict[str, str] = {}
    """What to draw for some glyphs, on a terminal that is not limited to ASCII."""


class Chat(Message):
    """Something said; by the server itself if there is no speaker."""

    text: str
    speaker: str | None = None
    channel: Channel = "world"
    to: str | None = None
    old: bool = False
    """Said before this character entered."""


class Watchers(Message):
    """The accounts that are watching you now."""

    accounts: list[str]


class Died(Message):
    """With lives left, play goes on as a ghost. With none, a `roster` follows."""

    cause: str
    lives: int
    retired: bool = False
    """It has not died, but left the world with honour."""
    dump: "Page | None" = None
    """The character as it was at the end."""


class Paused(Message):
    """The world has stopped because it cannot be saved, or has started again."""

    paused: bool


class Who(Message):
    players: list[CharacterEntry]


class KnownArtifact(Record):
    id: str
    name: str
    text: str
    holder: str | None = None


class Artifacts(Message):
    """The artifacts that exist and have been identified."""

    known: list[KnownArtifact]


class DungeonEntry(Record):
    id: str
    name: str
    text: str
    first_depth: int
    last_depth: int
    advised_level: int
    where: str
    """Its town, or a hint at where in the wild it lies."""
    laws: list[str]
    boss: str | None = None
    artifact: str | None = None
    artifact_taken: bool = False
    """Whether someone has found it, so that the boss cannot drop it."""
    conquered: bool = False
    deepest: int = 0
    reachable: bool = False
    """Whether `travel` can go to its entrance."""


class Atlas(Message):
    width: int
    height: int
    terrain: list[int]
    """The index of each square's terrain."""
    at: int
    """Where the character is, or what it is beneath."""
    sites: list[SiteView]
    dungeons: list[DungeonEntry]


class BestiaryEntry(Record):
    kind: str
    name: str
    glyph: str
    colour: Colour
    kills: int


class Bestiary(Message):
    monsters: list[BestiaryEntry]


class Section(Record):
    heading: str = ""
    rows: list[tuple[str, str]] = []
    """Labelled figures."""
    text: list[str] = []
    """Paragraphs, shown after the rows."""


class Page(Message):
    title: str
    sections: list[Section]
