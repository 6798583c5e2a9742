"""Commands about accounts, and about who may come in."""

from typing import Annotated

import typer

from barrowdeep.cli.admin.asking import (
    Account,
    PasswordStdin,
    Reason,
    Term,
    Yes,
    confirm,
    do,
    read_password,
)
from barrowdeep.cli.output import show

app = typer.Typer()
accounts = typer.Typer(help="Create, find, change, approve, ban and mute accounts.")
addresses = typer.Typer(help="Ban and unban addresses.")
invitations = typer.Typer(help="Make the codes that let people register by invitation.")
app.add_typer(accounts, name="account")
app.add_typer(addresses, name="address")
app.add_typer(invitations, name="invitation")

Address = Annotated[str, typer.Argument(help="As in 192.0.2.7, or a range, as in 192.0.2.0/24.")]
_MOST = 10**9


@accounts.command("create")
def account_create(context: typer.Context, name: str, from_stdin: PasswordStdin = False) -> None:
    """Create an account, and the world too if there is none yet."""
    do(context, "account_create", may_create=True, name=name, password=read_password(from_stdin))


@accounts.command("list")
def account_list(
    context: typer.Context,
    pending: Annotated[
        bool, typer.Option("--pending", help="Only those waiting for approval.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=1, max=_MOST, metavar="N")] = None,
) -> None:
    """List the accounts."""
    from barrowdeep.cli.admin.reading import read
    from barrowdeep.store.accounts import every_account

    listed = read(context.obj, lambda connection: every_account(connection, pending, limit))
    show(listed, context.obj.as_json, "Nobody is waiting." if pending else "There are no accounts.")


@accounts.command("search")
def account_search(
    context: typer.Context,
    text: str,
    limit: Annotated[int, typer.Option(min=1, max=_MOST, metavar="N")] = 100,
) -> None:
    """Find accounts by part of their name or a character's, or the start of their last address."""
    do(context, "account_search", "No account matches.", words=text, most=limit)


@accounts.command("show")
def account_show(context: typer.Context, account: Account) -> None:
    """Show an account, with its last address and its characters."""
    do(context, "account_show", account=account)


@accounts.command("rename")
def account_rename(context: typer.Context, account: Account, new_name: str) -> None:
    """Change the name that an account logs in by."""
    do(context, "account_rename", account=account, new_name=new_name)


@accounts.command("password")
def account_password(
    context: typer.Context, account: Account, from_stdin: PasswordStdin = False
) -> None:
    """Reset a password. That ends the account's sessions and revokes its tokens."""
    do(context, "account_password", account=account, password=read_password(from_stdin))


@accounts.command("delete")
def account_delete(context: typer.Context, account: Account, yes: Yes = False) -> None:
    """Delete an account and its characters. Their artifacts go back to the pool."""
    confirm(f"Delete the account {account} and all its characters for good?", yes)
    do(context, "account_delete", account=account)


@accounts.command("approve")
def account_approve(context: typer.Context, account: Account) -> None:
    """Let in an account that is waiting. To turn it down, delete it."""
    do(context, "account_approve", account=account)


@accounts.command("ban")
def account_ban(
    context: typer.Context, account: Account, reason: Reason = "", term: Term = None
) -> None:
    """Disconnect an account, and keep it out."""
    do(context, "account_ban", account=account, reason=reason, seconds=term)


@accounts.command("unban")
def account_unban(context: typer.Context, account: Account) -> None:
    """Lift an account's ban."""
    do(context, "account_unban", account=account)


@accounts.command("mute")
def account_mute(
    context: typer.Context, account: Account, reason: Reason = "", term: Term = None
) -> None:
    """Keep an account's characters from saying, naming or inscribing anything."""
    do(context, "account_mute", account=account, reason=reason, seconds=term)


@accounts.command("unmute")
def account_unmute(context: typer.Context, account: Account) -> None:
    """Let an account speak again."""
    do(context, "account_unmute", account=account)


@accounts.command("kick")
def account_kick(context: typer.Context, account: Account, reason: Reason = "") -> None:
    """Disconnect an account. It may log in again."""
    do(context, "account_kick", account=account, reason=reason)


@addresses.command("ban")
def address_ban(
    context: typer.Context, address: Address, reason: Reason = "", term: Term = None
) -> None:
    """Disconnect everyone at an address, and keep them out."""
    do(context, "address_ban", address=address, reason=reason, seconds=term)


@addresses.command("unban")
def address_unban(context: typer.Context, address: Address) -> None:
    """Lift an address's ban."""
    do(context, "address_unban", address=address)


@app.command()
def bans(context: typer.Context) -> None:
    """List the bans and mutes in force."""
    do(context, "bans", "Nobody is banned or muted.")


@invitations.command("create")
def invitation_create(
    context: typer.Context,
    note: Annotated[
        str, typer.Option(metavar="TEXT", show_default=False, help="Whom it is for.")
    ] = "",
    uses: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="Accounts.")] = 1,
    term: Term = None,
) -> None:
    """Make a code. It is shown this once."""
    do(context, "invitation_create", note=note, uses=uses, seconds=term)


@invitations.command("list")
def invitation_list(context: typer.Context) -> None:
    """List the invitations that can still be used."""
    do(context, "invitation_list", "There are none.")


@invitations.command("revoke")
def invitation_revoke(
    context: typer.Context, number: Annotated[int, typer.Argument(metavar="ID", min=1, max=_MOST)]
) -> None:
    """Make an invitation useless."""
    do(context, "invitation_revoke", id_=number)
