"""The scenarios in which a bot plays the game fairly."""

from typing import Annotated, Any, Literal

import typer

from barrowdeep.cli.bench.options import JsonOption
from barrowdeep.cli.failures import fail, reported
from barrowdeep.cli.output import show

app = typer.Typer()

ClassOption = Annotated[
    str | None, typer.Option("--class", metavar="C", help="Without it, each class in turn.")
]
RaceOption = Annotated[str, typer.Option(metavar="R")]
SeedOption = Annotated[
    int, typer.Option(min=0, metavar="N", help="Of the first run; the others count up from it.")
]
RunsOption = Annotated[int, typer.Option(min=1, max=10_000, metavar="N")]

# The rest of a report is too long for a table.
_JSON_ONLY = {"race", "exp", "gold", "killed_by", "boss_hours", "level_hours", "faults", "digest"}


@app.command()
def journey(
    class_: ClassOption = None,
    race: RaceOption = "human",
    mode: Annotated[str, typer.Option(metavar="M", help="Also chooses the bot.")] = "normal",
    seed: SeedOption = 1,
    runs: RunsOption = 1,
    hours: Annotated[
        float, typer.Option(min=0.001, max=1000, metavar="H", help="The longest a run lasts.")
    ] = 3,
    until_depth: Annotated[int | None, typer.Option(min=1, metavar="N")] = None,
    until_boss: Annotated[str | None, typer.Option(metavar="BOSS")] = None,
    style: Literal["careful", "reckless"] = "careful",
    as_json: JsonOption = False,
) -> None:
    """A bot plays a new character on a stepped clock, with the invariants on."""
    from barrowdeep.admin.control import AdminError
    from barrowdeep.admin.lookup import named
    from barrowdeep.bench.player import journey as journeys
    from barrowdeep.bench.player.bot import Orders
    from barrowdeep.bench.player.modes import BOTS
    from barrowdeep.content.catalogue import find
    from barrowdeep.content.loading import load_content

    content = load_content()
    with reported(AdminError):
        if continent := find(content.continents, mode):
            # A continent is played in the default mode, and has races and classes of its own.
            mode = next(iter(content.modes))
            race = f"{continent.name} {race}"
            class_ = class_ and f"{continent.id} {class_}"
        its_race, its_mode = named(content.races, race, "race"), named(content.modes, mode, "mode")
        classes = [named(content.classes, it, "class") for it in _or_all(class_, its_race.classes)]
        boss = named(content.monsters, until_boss, "monster").id if until_boss else None
    if its_mode.id not in BOTS and not continent:
        fail(f"No bot plays in {its_mode.name} mode.")
    if solo := its_mode.solo:
        its_race, classes = content.races[solo.race], [content.classes[solo.class_]]
    elif classes[0].id not in its_race.classes:
        fail(f"No {its_race.name} can be a {classes[0].name}.")
    orders = Orders(style=style)
    plans = [
        journeys.Journey(its_race, it, its_mode, hours, until_depth, boss, orders) for it in classes
    ]
    _finish(
        [journeys.run(content, plans[n % len(plans)], seed + n) for n in range(runs)],
        as_json,
    )


def _or_all(typed: str | None, every: tuple[str, ...]) -> tuple[str, ...]:
    return (typed,) if typed else every


def _finish(reports: list[dict[str, Any]], as_json: bool) -> None:
    rows = [{key: it[key] for key in it if as_json or key not in _JSON_ONLY} for it in reports]
    show(rows, as_json, spare=("title", "seed"))
    for report in reports:
        if report["errors"]:
            fail(f"Seed {report['seed']} went wrong {report['faults'][0]}")
