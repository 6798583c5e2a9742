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
_JSON_ONLY |= {"deepest_before_death", "wins_by_class"}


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
    until_level: Annotated[int | None, typer.Option(min=1, max=40, metavar="N")] = None,
    until_boss: Annotated[str | None, typer.Option(metavar="BOSS")] = None,
    style: Annotated[
        Literal["careful", "reckless", "scumming", "farming"],
        typer.Option(help="The others dive unprepared, live on the stairs, or keep breeders."),
    ] = "careful",
    stay: Annotated[
        float, typer.Option(min=0, metavar="S", help="The seconds a scummer gives each floor.")
    ] = 0,
    dungeon: Annotated[
        str | None,
        typer.Option(metavar="D", help="Start at its top, prepared and at its advised level."),
    ] = None,
    socket: Annotated[
        bool, typer.Option("--socket", help="Play a scratch server instead, in real time.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """A bot plays a new character on a stepped clock, with the invariants on."""
    from barrowdeep.admin.control import AdminError
    from barrowdeep.admin.lookup import named
    from barrowdeep.bench.player import journey as journeys
    from barrowdeep.bench.player import remote
    from barrowdeep.bench.player.bot import Orders
    from barrowdeep.bench.player.modes import BOTS
    from barrowdeep.bench.player.outfitting import main_dungeons
    from barrowdeep.bench.servers import BenchError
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
        places = {it.id: it for it in main_dungeons(content)}
        place = named(places, dungeon, "dungeon").id if dungeon else None
    if its_mode.id not in BOTS and not continent:
        fail(f"No bot plays in {its_mode.name} mode.")
    if solo := its_mode.solo:
        its_race, classes = content.races[solo.race], [content.classes[solo.class_]]
    elif classes[0].id not in its_race.classes:
        fail(f"No {its_race.name} can be a {classes[0].name}.")
    if socket and (place or boss or until_depth or until_level):
        fail("Over a socket, a run starts in town and ends by --hours alone.")
    orders = Orders(style=style, stay=stay, dungeon=place)
    plans = [
        journeys.Journey(its_race, it, its_mode, hours, until_depth, boss, orders, until_level)
        for it in classes
    ]
    play = remote.run if socket else journeys.run
    with reported(BenchError):
        reports = [play(content, plans[n % len(plans)], seed + n) for n in range(runs)]
    _finish(reports, as_json)


@app.command()
def duel(
    boss: Annotated[str, typer.Argument(metavar="BOSS", help="Or `all`.")],
    class_: ClassOption = None,
    race: RaceOption = "human",
    level: Annotated[
        int | None, typer.Option(min=1, max=40, metavar="N", help="Without it, the advised one.")
    ] = None,
    short: Annotated[
        int, typer.Option(min=0, max=39, metavar="N", help="So many levels below that.")
    ] = 0,
    party: Annotated[
        int | None, typer.Option(min=1, max=8, metavar="N", help="Without it, the advised size.")
    ] = None,
    seed: SeedOption = 1,
    runs: RunsOption = 24,
    as_json: JsonOption = False,
) -> None:
    """How often a character or party, equipped from the loot of that depth, beats a boss."""
    from barrowdeep.admin.control import AdminError
    from barrowdeep.admin.lookup import named
    from barrowdeep.bench.player import duel as duels
    from barrowdeep.content.loading import load_content

    content = load_content()
    lairs = duels.lairs(content)
    with reported(AdminError):
        its_race = named(content.races, race, "race")
        classes = [named(content.classes, it, "class") for it in _or_all(class_, its_race.classes)]
        bosses = {name: lair.boss for name, lair in lairs.items()}
        chosen = list(lairs) if boss.lower() == "all" else [named(bosses, boss, "boss").id]
    if classes[0].id not in its_race.classes:
        fail(f"No {its_race.name} can be a {classes[0].name}.")
    reports = [
        duels.report(
            content,
            lair,
            its_race,
            classes,
            max(1, (level or lair.dungeon.advised_level) - short),
            party or lair.advised_party,
            range(seed, seed + runs),
        )
        for lair in map(lairs.__getitem__, chosen)
    ]
    _finish(reports, as_json)


def _or_all(typed: str | None, every: tuple[str, ...]) -> tuple[str, ...]:
    return (typed,) if typed else every


def _finish(reports: list[dict[str, Any]], as_json: bool) -> None:
    rows = [{key: it[key] for key in it if as_json or key not in _JSON_ONLY} for it in reports]
    show(rows, as_json, spare=("title", "seed"))
    for report in reports:
        if report["errors"]:
            fail(f"A run went wrong: {report['faults'][0]}")
