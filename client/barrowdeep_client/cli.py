"""The `barrowdeep` command."""

import asyncio
import json
import os
import sys
from typing import Annotated

import typer

from barrowdeep_client import servers
from barrowdeep_client.address import DEFAULT_URL, Address
from barrowdeep_client.connection import Connection
from barrowdeep_client.errors import ClientError
from barrowdeep_client.session import Session
from barrowdeep_client.settings import THEMES, Settings, load_settings, settings_path
from barrowdeep_client.ui import keys
from barrowdeep_client.ui.solo.keys import ONLY_SOLO, SOLO_KEYS
from barrowdeep_protocol.text import printable

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.command()
def play(
    url: Annotated[
        str | None,
        typer.Argument(
            show_default="the last server, or this machine",
            help="The address the host gave you, or HOST or HOST:PORT.",
        ),
    ] = None,
    account: Annotated[
        str, typer.Option(metavar="NAME", show_default=False, help="The account to log in to.")
    ] = "",
    character: Annotated[
        str, typer.Option(metavar="NAME", show_default=False, help="The character to play.")
    ] = "",
    theme: Annotated[
        str, typer.Option(metavar="NAME", show_default=False, help=f"One of {', '.join(THEMES)}.")
    ] = "",
    ascii_only: Annotated[
        bool | None,
        typer.Option("--ascii/--unicode", show_default=False, help="Draw with ASCII alone."),
    ] = None,
    list_keys: Annotated[
        bool, typer.Option("--keys", help="Print the keys as a settings file, and exit.")
    ] = False,
    list_servers: Annotated[
        bool, typer.Option("--servers", help="List the servers remembered, and exit.")
    ] = False,
) -> None:
    """Join a Barrowdeep world. Asks for what is missing; reads BARROWDEEP_PASSWORD if set."""
    status = 0
    try:
        settings = load_settings(theme, ascii_only)
        keys.rebind(settings.keys)
        if list_keys:
            _print_keys()
        elif list_servers:
            for visit in servers.visits():
                print(printable(f"{visit.url}  {visit.account}"))
        else:
            status = asyncio.run(_join(url, account, character, settings))
    except ClientError as failure:
        print(failure, file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        status = 130
    raise typer.Exit(status)


def _print_keys() -> None:
    print(f"# To change a key, put its line under [keys] in {settings_path()}\n[keys]")
    for action, binding in keys.BINDINGS.items():
        print(f"{action} = {json.dumps(keys.bound_to(action))}  # {binding.meaning}")
    print("# Only in solo modes:")
    keys.use_table(SOLO_KEYS)
    for action, binding in ONLY_SOLO.items():
        print(f"# {action} = {json.dumps(keys.bound_to(action))}  # {binding.meaning}")


async def _join(url: str | None, account: str, character: str, settings: Settings) -> int:
    password = os.environ.get("BARROWDEEP_PASSWORD", "")
    # An address alone may be a second player at this machine, so then the form is shown.
    returning = url is None or bool(account or character)
    if url is None:
        url = next((visit.url for visit in servers.visits()), DEFAULT_URL)
    session = Session(servers.with_known_pin(Address.parse(url)))
    try:
        visit = servers.last_visit(session.address, account)
        if account and password:
            await session.sign_in(account, password)
        elif returning and visit and visit.token:
            try:
                await session.resume(visit)
            except ClientError as failure:
                if failure.code != "bad_token":
                    raise
                account = visit.account
        else:
            # Nobody should type a password only to learn that the server is not there.
            await (await Connection.open(session.address)).close()
        if character and session.signed_in:
            session.playable(character)
        if sys.stdin is None or not sys.stdin.isatty():
            raise ClientError("Barrowdeep needs a terminal to play in.")

        # Textual reads this on import. At its usual 60, a key's answer can wait 16 ms to be shown.
        os.environ.setdefault("TEXTUAL_FPS", "500")
        # It is the monochrome theme now; Textual's own filter could not be switched off in play.
        os.environ.pop("NO_COLOR", None)
        # Imported late, so that the failures above are reported without waiting for it.
        from barrowdeep_client.ui.app import BarrowdeepApp

        return await BarrowdeepApp(session, account, password, character, settings).run_to_the_end()
    finally:
        await session.close()


def main() -> None:
    cli(prog_name="barrowdeep")
