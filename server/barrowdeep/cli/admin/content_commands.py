"""Commands about content, which need no world. They read the host's content over the built-in."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.resolving import resolve
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.failures import fail
from barrowdeep.cli.output import show
from barrowdeep_protocol.text import printable

if TYPE_CHECKING:
    from barrowdeep.content.catalogue import Content

app = typer.Typer()
contents = typer.Typer(help="Check and list the content, and resolve what was removed.")
simulate = typer.Typer(help="Try the content out with the game's own code.")
app.add_typer(contents, name="content")
app.add_typer(simulate, name="simulate")
contents.command()(resolve)

CountOption = Annotated[int, typer.Option(min=1, max=100_000, metavar="N", help="How many.")]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help="The same seed repeats a run.")]
_SPARE_COLUMNS = ("titles", "book", "id", "category", "weight")
_STAT_HELP = "As in 17, 18/90 or 108. Rolled if not given."


def _content(target: Target, list_problems: bool = False) -> Content:
    from barrowdeep.content.loading import ContentError, load_content

    settings = target.settings()
    try:
        return load_content(settings.path(settings.content))
    except ContentError as mistake:
        if list_problems and target.as_json:
            show({"problems": mistake.problems}, as_json=True)
        elif list_problems and len(mistake.problems) > 1:
            print("\n".join(map(printable, mistake.problems)))
        fail(str(mistake))


def _show_runs(target: Target, runs: list[dict[str, Any]], *groups: list[str]) -> None:
    """People get the totals of each group of outcomes, and programs each run."""
    totals = [
        {"outcome": outcome, "times": times, "percent": round(100 * times / len(runs))}
        for outcomes in groups
        for outcome, times in Counter(outcomes).most_common()
    ]
    show(runs if target.as_json else totals, target.as_json)


@contents.command()
def check(context: typer.Context) -> None:
    """Load all content, and list every mistake in it."""
    from barrowdeep.content.checks.drawings import dungeons_without_entrance

    target: Target = context.obj
    content = _content(target, list_problems=True)
    counts = {
        name: len(getattr(content, name))
        for name in ("dungeons", "monsters", "items", "artifacts", "spells")
    }
    warnings = [
        f"dungeon.{dungeon_id}: it has no entrance that can be walked to, in a town or in the wild."
        for dungeon_id in dungeons_without_entrance(content)
    ]
    if target.as_json:
        show({"problems": [], "warnings": warnings, **counts}, as_json=True)
    else:
        summary = ", ".join(f"{count} {name}" for name, count in counts.items())
        print(f"The content is sound: {summary}.")
        for warning in warnings:
            print(f"Warning: {warning}")


@contents.command("show")
def content_show(
    context: typer.Context,
    what: Annotated[
        str, typer.Argument(help="dungeons, monsters, items, artifacts, spells, classes or races.")
    ],
) -> None:
    """List one sort of content."""
    from barrowdeep.admin.listings import LISTINGS

    if not (listing := LISTINGS.get(what.lower())):
        raise AdminError(f"Cannot show {what!r}; choose from {', '.join(LISTINGS)}.")
    show(listing(_content(context.obj)), context.obj.as_json, spare=_SPARE_COLUMNS)


@simulate.command()
def floors(
    context: typer.Context,
    dungeon: str,
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="The default is the final floor.")
    ] = None,
    count: CountOption = 100,
    seed: SeedOption = None,
) -> None:
    """Generate floors, and report their feelings, bosses and uniques."""
    from barrowdeep.admin import simulations

    runs = list(simulations.floors(_content(context.obj), dungeon, depth, count, seed))
    _show_runs(
        context.obj,
        runs,
        [f"feeling: {run['feeling']}" for run in runs],
        ["the boss is there" for run in runs if run["boss"]],
        [f"unique: {name}" for run in runs for name in run["uniques"]],
    )


@simulate.command()
def boss(
    context: typer.Context,
    dungeon: str,
    count: CountOption = 100,
    artifact_taken: Annotated[
        bool, typer.Option("--artifact-taken", help="As if someone held its artifact.")
    ] = False,
    seed: SeedOption = None,
) -> None:
    """Kill a dungeon's boss over and over, and report what it drops."""
    from barrowdeep.admin import simulations

    runs = list(simulations.boss_kills(_content(context.obj), dungeon, count, artifact_taken, seed))
    outcomes = [
        name for run in runs for name in run["artifacts"] + ["a stat potion"] * run["stat_potion"]
    ]
    extras = ["some other artifact as well" for run in runs if run["other_artifacts"]]
    _show_runs(context.obj, runs, outcomes, extras)


@simulate.command()
def character(
    context: typer.Context,
    race: Annotated[str, typer.Option(metavar="R")],
    class_: Annotated[str, typer.Option("--class", metavar="C")],
    level: Annotated[int, typer.Option(min=1, max=40, metavar="N")] = 1,
    strength: Annotated[str | None, typer.Option("--str", metavar="N", help=_STAT_HELP)] = None,
    dexterity: Annotated[str | None, typer.Option("--dex", metavar="N", help=_STAT_HELP)] = None,
    weapon: Annotated[
        str | None, typer.Option(metavar="W", help="The default is the class's own.")
    ] = None,
) -> None:
    """Work out a character's title, experience and blows."""
    from barrowdeep.admin import simulations

    result = simulations.character(
        _content(context.obj), race, class_, level, strength, dexterity, weapon
    )
    show(result, context.obj.as_json)
