"""The `barrowdeep` command."""

import asyncio
import os
import sys
from typing import Annotated

import typer

from barrowdeep_client.address import DEFAULT_URL, Address
from barrowdeep_client.connection import Connection
from barrowdeep_client.errors import ClientError
from barrowdeep_client.session import Session

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.command()
def play(
    url: Annotated[
        str, typer.Argument(help="The address the host gave you, or HOST or HOST:PORT.")
    ] = DEFAULT_URL,
    account: Annotated[
        str, typer.Option(metavar="NAME", show_default=False, help="The account to log in to.")
    ] = "",
    character: Annotated[
        str, typer.Option(metavar="NAME", show_default=False, help="The character to play.")
    ] = "",
) -> None:
    """Join a Barrowdeep world. Asks for what is missing; reads BARROWDEEP_PASSWORD if set."""
    password = os.environ.get("BARROWDEEP_PASSWORD", "")
    try:
        status = asyncio.run(_join(Address.parse(url), account, password, character))
    except ClientError as failure:
        print(failure, file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        status = 130
    raise typer.Exit(status)


async def _join(address: Address, account: str, password: str, character: str) -> int:
    session = Session(address)
    try:
        if account and password:
            await session.sign_in(account, password)
            if character:
                session.playable(character)
        else:
            # Nobody should type a password only to learn that the server is not there.
            await (await Connection.open(address)).close()
        if not sys.stdin.isatty():
            raise ClientError("Barrowdeep needs a terminal to play in.")

        # Textual reads this on import: how long a lone Escape waits to become a sequence.
        os.environ.setdefault("ESCDELAY", "25")
        # Imported late, so that the failures above are reported without waiting for it.
        from barrowdeep_client.ui.app import BarrowdeepApp

        return await BarrowdeepApp(session, account, password, character).run_to_the_end()
    finally:
        await session.close()


def main() -> None:
    cli(prog_name="barrowdeep")
