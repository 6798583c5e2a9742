"""The command for a world that uses content which has been removed."""

from __future__ import annotations

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barrowdeep.admin import control
from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.asking import Yes, confirm
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.failures import reported
from barrowdeep.cli.output import show
from barrowdeep.cli.progress import progress_bars
from barrowdeep.store.errors import StoreError

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from barrowdeep.content.catalogue import Content
    from barrowdeep.store.engines.home import Progress
    from barrowdeep.store.safekeeping.mending import Mending

Report = dict[str, Any]

_FATES = {
    "item": "destroyed",
    "artifact": "made ordinary",
    "ego": "made ordinary",
    "monster": "removed and forgotten",
    "spell": "forgotten",
    "status": "lifted",
    "terrain": "floors built of it discarded",
    "variant": "its floors discarded",
    "dungeon": "its floors discarded, its visitors sent to town",
    "town": "discarded, its visitors sent to town",
}


def resolve(
    context: typer.Context,
    replace: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help="A stand-in, as in race.ent=human. May be repeated."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only list what it would do. The server may run.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Rid a stopped world of content that you have removed or renamed. It is backed up first."""
    from barrowdeep.content.loading import ContentError, load_content

    target: Target = context.obj
    settings = target.settings()
    with reported(ContentError, StoreError):
        content = load_content(settings.path(settings.content))
        replacements = dict(_replacement(content, typed) for typed in replace or ())
        if dry_run:
            report = _preview(target, content, replacements)
        else:
            report = _resolve(target, content, replacements, yes)
    is_sound = not (report["missing"] or report["backup"] or target.as_json)
    show(None if is_sound else report, target.as_json, "The world uses nothing that is missing.")


def _preview(target: Target, content: Content, replacements: dict[str, str]) -> Report:
    from barrowdeep.store.engines.home import home_at
    from barrowdeep.store.revisions import REVISION
    from barrowdeep.store.safekeeping.mending import Mending
    from barrowdeep.store.safekeeping.restore import staged

    target.require_world(address := target.address_in_use())
    home = home_at(address, target.data)
    with progress_bars() as progress, ExitStack() as stack:
        if home.revision() != REVISION:
            home = home_at(stack.enter_context(staged(home, target.data, progress)))
        with home.explaining("read"), home.snapshot() as connection:
            return _report(Mending(connection, content, replacements, progress))


def _resolve(target: Target, content: Content, replacements: dict[str, str], yes: bool) -> Report:
    from barrowdeep.cli.opening import open_database
    from barrowdeep.store.safekeeping.backup import back_up, new_name
    from barrowdeep.store.safekeeping.mending import Mending

    settings = target.settings()
    target.require_stopped()
    target.require_world(settings.database_address)
    with closing(open_database(settings)) as database, database.home.explaining("mend"):
        # The lock keeps the world as it is from one transaction to the next.
        with progress_bars() as progress:
            mending = database.call(Mending, content, replacements, progress)
        report = _report(mending)
        if not (report["missing"] or replacements):
            return report
        mending.require_stand_ins()
        if not (yes or target.as_json):
            show(report["missing"], as_json=False)
        confirm(f"Go ahead? Floors to be discarded: {report['floors_discarded']}.", yes)
        file = new_name(settings.path(settings.backup_directory), "before-resolving")
        with progress_bars() as progress:
            back_up(database.home, file, progress)
            database.call(_apply, mending, content, report["missing"], progress)
    return report | {"backup": str(file)}


def _replacement(content: Content, typed: str) -> tuple[str, str]:
    from barrowdeep.content.loading import SECTIONS

    old, _, new = (part.strip() for part in typed.lower().partition("="))
    section, _, old_id = old.partition(".")
    new = new.removeprefix(f"{section}.")
    if section not in SECTIONS or not (old_id and new):
        raise AdminError(f"--replace {typed}: expected SECTION.OLD=NEW, as in race.ent=human.")
    entries = getattr(content, SECTIONS[section])
    if old_id in entries:
        raise AdminError(f"--replace {typed}: the content still defines {old}.")
    if new not in entries:
        raise AdminError(f"--replace {typed}: the content has no {section}.{new}.")
    return old, new


def _report(mending: Mending) -> Report:
    mender = mending.mender

    def fate(name: str) -> str:
        if name in mender.replacements:
            return f"becomes {mender.replacements[name]}"
        return "needs --replace" if name in mender.indispensable else _FATES[name.split(".")[0]]

    missing = [
        {"id": name, "uses": uses, "fate": fate(name)} for name, uses in sorted(mender.uses.items())
    ]
    return {"missing": missing, "floors_discarded": len(mending.discarded_floors), "backup": None}


def _apply(
    connection: Connection,
    mending: Mending,
    content: Content,
    plan: list[dict[str, Any]],
    progress: Progress,
) -> None:
    from random import Random

    from barrowdeep.store import admin_log
    from barrowdeep.store.loading import load_world
    from barrowdeep.world.world import World

    mending.apply(connection, progress)
    # Nothing is committed unless the world now opens.
    load_world(connection, World(content, Random()))
    details = {entry["id"]: entry["fate"] for entry in plan}
    admin_log.record(connection, control.administrator(), "content resolve", details)
