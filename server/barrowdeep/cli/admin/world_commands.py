"""Commands about the world as a whole, and its server."""

from enum import StrEnum
from typing import Annotated

import typer

from barrowdeep.admin import control
from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.asking import (
    Character,
    Reason,
    Yes,
    completing,
    confirm,
    do,
    named_from,
    seconds_in,
    standard_input,
)
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.output import show

app = typer.Typer()
floors = typer.Typer(help="List and reset floors.")
uniques = typer.Typer(help="See where the uniques are, and set whom they come for.")
motd = typer.Typer(help="The message of the day, which players see on entering.")
app.add_typer(floors, name="floor")
app.add_typer(uniques, name="unique")
app.add_typer(motd, name="motd")

_LONGEST_MOTD_BYTES = 16_384


class UniqueState(StrEnum):
    ALIVE = "alive"
    SLAIN = "slain"


@app.command()
def status(context: typer.Context) -> None:
    """Say whether the server runs, and how much the world holds."""
    do(context, "status")


@app.command()
def top(
    context: typer.Context,
    interval: Annotated[float, typer.Option(min=0.1, max=3600, metavar="SECONDS")] = 1,
) -> None:
    """Watch the running server until Ctrl+C. With --json or no terminal, take one sample."""
    from barrowdeep.cli.admin.top import watch

    watch(context.obj, interval)


@app.command()
def broadcast(context: typer.Context, text: list[str]) -> None:
    """Say something to everyone in play."""
    do(context, "broadcast", words=" ".join(text))


@app.command()
def reload(context: typer.Context) -> None:
    """Have the server read its settings and certificate again. If it is stopped, check them."""
    target: Target = context.obj
    if link := control.connect(target.data):
        show(control.ask(link, "reload"), target.as_json)
    else:
        target.settings()
        show({"valid": True, "running": False}, target.as_json)


@app.command()
def shutdown(
    context: typer.Context,
    delay: Annotated[
        int, typer.Option("--in", metavar="TIME", parser=seconds_in, help="As in 0, 30s or 5m.")
    ] = "60s",  # type: ignore[assignment]
    reason: Reason = "",
    cancel: Annotated[bool, typer.Option("--cancel", help="Call a shutdown off.")] = False,
    yes: Yes = False,
) -> None:
    """Count down to the players, then save and stop the server."""
    if cancel:
        do(context, "shutdown_cancel")
        return
    confirm(f"Stop the server in {delay} s?", yes)
    do(context, "shutdown", seconds=delay, reason=reason)


@app.command()
def log(
    context: typer.Context,
    about: Annotated[
        str, typer.Argument(metavar="[TEXT]", show_default=False, help="Only entries with this.")
    ] = "",
    limit: Annotated[int, typer.Option(min=1, max=10**9, metavar="N")] = 50,
) -> None:
    """Show the latest changes that administrators have made."""
    do(context, "log", "There are no entries.", most=limit, about=about)


@floors.command("list")
def floor_list(context: typer.Context) -> None:
    """List the floors that exist now."""
    do(context, "floor_list", "No floor exists just now.")


@floors.command("reset")
def floor_reset(
    context: typer.Context,
    dungeon: Annotated[str, named_from("dungeons", "DUNGEON")],
    depth: int,
    of: Annotated[
        str | None,
        typer.Option(
            metavar="CHARACTER",
            autocompletion=completing("characters"),
            help="Whose, if the floor is private.",
        ),
    ] = None,
    yes: Yes = False,
) -> None:
    """Discard a floor. Those on it get a new one, and its artifacts go back to the pool."""
    confirm(f"Discard {dungeon} {depth}, with all that lies there, a ghost's gear included?", yes)
    do(context, "floor_reset", dungeon=dungeon, depth=depth, character=of)


@uniques.command("list")
def unique_list(
    context: typer.Context,
    character: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            autocompletion=completing("characters"),
            help="Also say which this character has slain.",
        ),
    ] = None,
) -> None:
    """List the uniques: where each is abroad, and who killed it last."""
    do(context, "unique_list", character=character)


@uniques.command("set")
def unique_set(
    context: typer.Context,
    unique: Annotated[str, named_from("monsters", "UNIQUE")],
    character: Character,
    state: Annotated[UniqueState, typer.Argument(case_sensitive=False)],
) -> None:
    """Make a unique alive or slain for one character. It comes only for those it is alive for."""
    do(context, "unique_set", unique=unique, character=character, slain=state == "slain")


@motd.command("show")
def motd_show(context: typer.Context) -> None:
    """Show the message of the day."""
    _motd(context.obj, "motd_show")


@motd.command("set")
def motd_set(
    context: typer.Context,
    text: Annotated[list[str], typer.Argument(help="Or -, to read lines from standard input.")],
) -> None:
    """Set the message of the day. Those in play see it at once."""
    words = " ".join(text)
    if words == "-":
        if len(written := standard_input().read(_LONGEST_MOTD_BYTES)) == _LONGEST_MOTD_BYTES:
            raise AdminError("That is too long.")
        try:
            words = written.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise AdminError("The message is not UTF-8 text.") from None
    _motd(context.obj, "motd_set", words=words)


@motd.command("clear")
def motd_clear(context: typer.Context) -> None:
    """Have no message of the day."""
    _motd(context.obj, "motd_set", words="")


def _motd(target: Target, operation: str, words: str | None = None) -> None:
    result = target.perform(operation) if words is None else target.perform(operation, words=words)
    if target.as_json:
        show(result, as_json=True)
    else:
        print(result["motd"] or "There is no message of the day.")
