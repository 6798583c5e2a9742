"""Backing a world up, restoring it, and moving it between databases.

These work on the database in the command's own process, so that a running server never waits.
"""

from __future__ import annotations

import re
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barrowdeep.admin import control
from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.asking import Yes, confirm
from barrowdeep.cli.admin.overwriting import make_way
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.failures import reported
from barrowdeep.cli.locations import absolute
from barrowdeep.cli.output import show
from barrowdeep.cli.progress import progress_bars
from barrowdeep.store.engines.address import parse_address
from barrowdeep.store.errors import DamagedError, MissingContentError, StoreError

if TYPE_CHECKING:
    from barrowdeep.cli.settings import Settings
    from barrowdeep.store.engines.home import Home

app = typer.Typer()


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="The default is a new one in the backup directory."),
    ] = None,
    yes: Yes = False,
) -> None:
    """Save the world as it is at one instant. Play goes on meanwhile."""
    from barrowdeep.store.engines.home import home_at
    from barrowdeep.store.safekeeping.backup import back_up, new_name

    target: Target = context.obj
    address = target.address_in_use()
    target.require_world(address)
    if file:
        make_way(target, file := _plain(file), yes)
    else:
        settings = target.settings()
        file = new_name(settings.path(settings.backup_directory), "manual")
    with reported(StoreError), progress_bars() as progress:
        census = back_up(home_at(address, target.data), file, progress)
    show({"file": str(file), "bytes": file.stat().st_size, **census._asdict()}, target.as_json)


def _plain(file: Path) -> Path:
    # Or a later complaint about the "file" would quote the URL's password.
    if re.match(r"(postgres|sqlite)[\w+]*:/", str(file), re.IGNORECASE):
        raise AdminError("FILE is the name of a file; the command that takes a URL is copy.")
    return absolute(file)


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, from either database.")],
    yes: Yes = False,
) -> None:
    """Check a backup, and make it the world. The one it replaces is kept with the backups."""
    from barrowdeep.store.engines.home import home_at
    from barrowdeep.store.safekeeping.seal import check_seal

    target: Target = context.obj
    settings = target.settings()
    target.require_stopped()
    with reported(StoreError):
        check_seal(file := _plain(file))
        home = home_at(settings.database_address, target.data)
        report = _transfer(settings, home_at(file), home, "restore", yes)
    show(report, target.as_json)


@app.command()
def copy(
    context: typer.Context,
    url: Annotated[
        str, typer.Argument(metavar="URL", help="sqlite:///FILE or postgresql://USER@HOST/NAME.")
    ],
    yes: Yes = False,
) -> None:
    """Copy the stopped world to another database. Then point the database setting at it."""
    from barrowdeep.store.engines.home import home_at

    target: Target = context.obj
    settings = target.settings()
    try:
        address = parse_address(url.strip())
    except ValueError as mistake:
        raise AdminError(f"URL: {mistake}.") from None
    # As the setting would take it.
    address = settings.path(str(address)) if isinstance(address, Path) else address
    if address == settings.database_address:
        raise AdminError("That is where the world is already.")
    target.require_stopped()
    target.require_world(settings.database_address)
    with reported(StoreError), closing(home_at(settings.database_address, target.data)) as source:
        # Or what is played meanwhile would be left behind.
        source.lock()
        report = _transfer(settings, source, home_at(address, target.data), "copy", yes)
    show(report, target.as_json)


def _transfer(
    settings: Settings, source: Home, home: Home, action: str, yes: bool
) -> dict[str, Any]:
    from barrowdeep.cli.opening import prepare_directory
    from barrowdeep.store.engines.home import home_at
    from barrowdeep.store.safekeeping.backup import census
    from barrowdeep.store.safekeeping.restore import install, is_occupied, staged

    prepare_directory(settings)
    names = {"from": source.name, "to": home.name}
    with closing(home), ExitStack() as stack:
        home.lock()
        with progress_bars() as progress:
            world = stack.enter_context(staged(source, settings.data, progress))
        counted = census(home_at(world))
        warnings = _try_out(settings, world, action, names)
        if is_occupied(home):
            confirm(
                f"Replace the world in {home.name} with the one in {source.name}, which has "
                f"{counted.accounts} accounts and {counted.characters} characters?",
                yes,
            )
        with progress_bars() as progress:
            kept = install(world, home, settings.path(settings.backup_directory), progress)
    return names | counted._asdict() | {"kept": kept and str(kept), "warnings": warnings}


def _try_out(settings: Settings, file: Path, action: str, names: dict[str, str]) -> list[str]:
    """Loads a staged world as a server would, and notes in its log what is about to be done."""
    from random import Random

    from barrowdeep.content.loading import ContentError, load_content
    from barrowdeep.store import admin_log
    from barrowdeep.store.audit import artifact_problems, unregistered
    from barrowdeep.store.engines.home import home_at
    from barrowdeep.store.loading import load_world
    from barrowdeep.world.world import World

    with closing(home_at(file)) as home, home.explaining("read"), home.engine.begin() as connection:
        admin_log.record(connection, control.administrator(), action, names)
        try:
            content = load_content(settings.path(settings.content))
            load_world(connection, World(content, Random()))
        except (ContentError, MissingContentError) as obstacle:
            # Nothing is wrong with the world, and the content may be the next thing to be restored.
            return [str(obstacle)]
        except DamagedError as damage:
            raise DamagedError(names["from"], damage.reason) from damage
        return artifact_problems(connection, unregistered(content))
