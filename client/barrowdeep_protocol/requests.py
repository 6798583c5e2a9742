"""What a client sends that takes no game time: logins, characters, talk and questions."""

from typing import Annotated

from msgspec import Meta

from barrowdeep_protocol.common import Message

Short = Annotated[str, Meta(max_length=64)]
Secret = Annotated[str, Meta(max_length=256)]
Id = Annotated[int, Meta(ge=0, le=2**53)]
MAX_CHAT = 300


class Request(Message, forbid_unknown_fields=True):
    """Anything a client sends."""


class Register(Request):
    """Create an account and log in. Answered by `welcome`."""

    account: Short
    password: Secret


class Login(Request):
    """Answered by `welcome`."""

    account: Short
    password: Secret


class Resume(Request):
    """Log in with the token from an earlier `welcome`. Answered by `welcome`."""

    token: Secret


class CreateCharacter(Request, rename={"class_": "class"}):
    """Answered by `roster`."""

    name: Short
    race: Short
    class_: Short


class Play(Request):
    """Take control of a character, from any connection that has it. Answered by `entered`."""

    character: Short


class Leave(Request):
    """Stop playing. Answered by `roster`."""


class Say(Request):
    """Chat to everyone in the world."""

    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]


class AskWho(Request):
    """Answered by `who`."""


class AskArtifacts(Request):
    """Answered by `artifacts`."""


class AskSheet(Request):
    """The character sheet. Answered by `page`."""


class AskItem(Request):
    """About an item carried, underfoot or for sale here. Answered by `page`."""

    item: Id


class AskBestiary(Request):
    """The kinds of monster this character has met. Answered by `bestiary`."""


class AskMonster(Request):
    """What this character has learnt of a kind of monster. Answered by `page`."""

    kind: Short


class AskAtlas(Request):
    """The overland and the dungeons, as far as this character knows them. Answered by `atlas`."""


class AskStory(Request):
    """The history of a known artifact. Answered by `page`."""

    artifact: Short


class AskUniques(Request):
    """The uniques this character has met and killed. Answered by `page`."""


class AskRankings(Request):
    """The leaderboard of each ranked dungeon. Answered by `page`."""
