"""Commands about a saved or running world."""

import sys
from typing import Annotated, Any

import typer

from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.failures import fail
from barrowdeep.cli.output import show
from barrowdeep_protocol.text import printable

app = typer.Typer()
accounts = typer.Typer(help="Create and list accounts.")
characters = typer.Typer(help="Create, show and delete characters.")
artifacts = typer.Typer(help="See where each artifact is; grant, release and audit them.")
app.add_typer(accounts, name="account")
app.add_typer(characters, name="character")
app.add_typer(artifacts, name="artifact")

ArtifactArgument = Annotated[str, typer.Argument(metavar="ID", help="Its id or name.")]

_SPARE_COLUMNS = ("kind", "known", "artifact", "id")


def _do(context: typer.Context, operation: str, if_empty: str = "None.", **arguments: Any) -> None:
    target: Target = context.obj
    show(target.perform(operation, **arguments), target.as_json, if_empty, _SPARE_COLUMNS)


@accounts.command("create")
def account_create(
    context: typer.Context,
    name: str,
    password_stdin: Annotated[
        bool, typer.Option("--password-stdin", help="Read the password from standard input.")
    ] = False,
) -> None:
    """Create an account, and the world too if there is none yet."""
    if password_stdin:
        try:
            password = sys.stdin.buffer.readline(4096).decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise AdminError("The password is not UTF-8 text.") from None
    elif sys.stdin.isatty():
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    else:
        raise AdminError("There is no terminal to ask for a password on; use --password-stdin.")
    _do(context, "account_create", may_create=True, name=name, password=password)


@accounts.command("list")
def account_list(context: typer.Context) -> None:
    """List the accounts."""
    _do(context, "account_list", "There are no accounts.")


@characters.command("create")
def character_create(
    context: typer.Context,
    account: str,
    name: str,
    race: Annotated[str, typer.Option(metavar="R")],
    class_: Annotated[str, typer.Option("--class", metavar="C")],
    mode: Annotated[
        str | None, typer.Option(metavar="M", help="normal, everlasting or one_life.")
    ] = None,
) -> None:
    """Roll a character for an account."""
    _do(
        context, "character_create", account=account, name=name, race=race, class_=class_, mode=mode
    )


@characters.command("show")
def character_show(context: typer.Context, name: str) -> None:
    """Show a character and all it carries."""
    _do(context, "character_show", name=name)


@characters.command("delete")
def character_delete(
    context: typer.Context,
    name: str,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete a character and all it carries. Its artifacts go back to the pool."""
    if not (yes or sys.stdin.isatty()):
        raise AdminError("There is no terminal to ask for confirmation on; use --yes.")
    if not yes:
        typer.confirm(f"Delete {name} for good?", abort=True, err=True)
    _do(context, "character_delete", name=name)


@app.command()
def who(context: typer.Context) -> None:
    """List who is in the world now."""
    _do(context, "who", "Nobody is playing.")


@artifacts.command("list")
def artifact_list(context: typer.Context) -> None:
    """List every artifact: in the pool, on a floor, or held."""
    _do(context, "artifact_list")


@artifacts.command("grant")
def artifact_grant(context: typer.Context, artifact: ArtifactArgument, character: str) -> None:
    """Give a character an artifact from the pool."""
    _do(context, "artifact_grant", artifact=artifact, character=character)


@artifacts.command("release")
def artifact_release(context: typer.Context, artifact: ArtifactArgument) -> None:
    """Take an artifact from wherever it is, so that it can be found again."""
    _do(context, "artifact_release", artifact=artifact)


@artifacts.command("audit")
def artifact_audit(context: typer.Context) -> None:
    """Check the registry against every saved pack and floor. Exits 1 on a problem."""
    target: Target = context.obj
    result = target.perform("artifact_audit")
    problems = result["problems"]
    if target.as_json:
        show(result, as_json=True)
    else:
        print("\n".join(map(printable, problems)) or "Every artifact is where the registry says.")
    if problems:
        fail(f"The audit found {len(problems)} problem{'s' * (len(problems) > 1)}.")
