"""Messages to and from JSON, and their schema: `python -m barrowdeep_protocol.codec` prints it."""

import json
from typing import Any

import msgspec

from barrowdeep_protocol import SUBPROTOCOL, bands, commands, frames, replies, requests, social

GameCommand = (
    commands.Walk
    | commands.TakeStairs
    | commands.Travel
    | commands.Wait
    | commands.Cancel
    | commands.Rest
    | commands.Bind
    | commands.Study
    | commands.Pray
    | commands.GiveUp
    | commands.Search
    | commands.SearchMode
    | commands.Open
    | commands.Close
    | commands.Bash
    | commands.Dig
    | commands.Disarm
    | commands.PickUp
    | commands.Drop
    | commands.Wear
    | commands.TakeOff
    | commands.Inscribe
    | commands.Use
    | commands.Cast
    | commands.Learn
    | commands.Fire
    | commands.Throw
    | commands.Buy
    | commands.Sell
    | commands.Run
    | commands.GoTo
    | commands.Explore
    | commands.Drift
    | commands.Patient
    | commands.Stash
    | commands.Fetch
    | social.Invite
    | social.JoinParty
    | social.LeaveParty
    | social.Kick
    | social.NameParty
    | social.OpenTrade
    | social.SetOffer
    | social.ConfirmTrade
    | social.CloseTrade
    | social.Ignore
    | social.AllowWatchers
    | bands.BandCommands
)

ClientMessage = (
    GameCommand
    | requests.Register
    | requests.Login
    | requests.Resume
    | requests.ChangePassword
    | requests.CreateCharacter
    | requests.Play
    | requests.Leave
    | requests.Watch
    | requests.TurnAway
    | requests.AskLadder
    | requests.AskDump
    | requests.Say
    | requests.AskWho
    | requests.AskArtifacts
    | requests.AskSheet
    | requests.AskItem
    | requests.AskBestiary
    | requests.AskMonster
    | requests.AskAtlas
    | requests.AskStory
    | requests.AskUniques
    | requests.AskRankings
    | requests.AskRuns
    | requests.AskInView
    | bands.AskAdventurer
    | bands.AskQuest
)

ServerMessage = (
    frames.Frame
    | replies.Error
    | replies.Welcome
    | replies.Roster
    | replies.Entered
    | replies.Chat
    | replies.Watchers
    | replies.Died
    | replies.Paused
    | replies.Who
    | replies.Artifacts
    | replies.Atlas
    | replies.Bestiary
    | replies.Page
)

encode = msgspec.json.Encoder().encode
client_decoder: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)
server_decoder: msgspec.json.Decoder[ServerMessage] = msgspec.json.Decoder(ServerMessage)


def schema() -> dict[str, Any]:
    (from_client, from_server), parts = msgspec.json.schema_components(
        [ClientMessage, ServerMessage]
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": SUBPROTOCOL,
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {"ClientMessage": from_client, "ServerMessage": from_server, **parts},
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
