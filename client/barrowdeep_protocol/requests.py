"""What a client sends that takes no game time: logins, characters, talk and questions."""

from typing import Annotated

from msgspec import Meta

from barrowdeep_protocol.common import Channel, Message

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
    invitation: Short | None = None
    """A code from the host, for a world that asks for one."""


class Login(Request):
    """Answered by `welcome`."""

    account: Short
    password: Secret


class Resume(Request):
    """Log in with the token from an earlier `welcome`. Answered by `welcome`."""

    token: Secret


class ChangePassword(Request):
    """Ends the account's other sessions and all its tokens. Answered by `welcome`."""

    old: Secret
    new: Secret


class CreateCharacter(Request, rename={"class_": "class"}):
    """Answered by `roster`."""

    name: Short
    race: Short
    class_: Short
    mode: Short | None = None
    """One of `welcome.modes`; the first, if absent."""


class Play(Request):
    """Take control of a character, from any connection that has it. Answered by `entered`."""

    character: Short


class Leave(Request):
    """Stop playing or watching. Answered by `roster`."""


class Watch(Request):
    """While not playing, see what a consenting character sees. Answered by `entered`."""

    character: Short


class TurnAway(Request):
    """Send off a watcher, who cannot return until you next enter."""

    account: Short


class Say(Request):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]
    channel: Channel = "world"
    to: Short | None = None
    """The character, for a private message."""


class AskWho(Request):
    """Answered by `who`. Needs only a login."""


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


class AskRuns(Request):
    """The best runs of each solo mode. Answered by `page`. Needs only a login."""


class AskInView(Request):
    """Each kind of monster in view, named and described. Answered by `page`."""


class AskLadder(Request):
    """The greatest characters, living and dead. Answered by `page`. Needs only a login."""


class AskDump(Request):
    """The character in full, for keeping. Answered by `page`."""
