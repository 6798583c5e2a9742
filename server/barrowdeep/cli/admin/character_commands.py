"""Commands about characters."""

from typing import Annotated

import typer

from barrowdeep.cli.admin.asking import Account, Character, Yes, completing, confirm, do, named_from

app = typer.Typer()
characters = typer.Typer(help="Create, show, help, move and delete characters.")
app.add_typer(characters, name="character")


@app.command()
def who(context: typer.Context) -> None:
    """List who is in the world now."""
    do(context, "who", "Nobody is playing.")


@characters.command("create")
def character_create(
    context: typer.Context,
    account: Account,
    name: str,
    race: Annotated[
        str, typer.Option(metavar="R", show_default=False, autocompletion=completing("races"))
    ] = "",
    class_: Annotated[
        str,
        typer.Option(
            "--class", metavar="C", show_default=False, autocompletion=completing("classes")
        ),
    ] = "",
    mode: Annotated[
        str | None,
        typer.Option(
            metavar="M",
            autocompletion=completing("modes"),
            help="As in everlasting. A solo mode needs no race or class.",
        ),
    ] = None,
) -> None:
    """Roll a character for an account."""
    do(context, "character_create", account=account, name=name, race=race, class_=class_, mode=mode)


@characters.command("show")
def character_show(context: typer.Context, character: Character) -> None:
    """Show a character and all it owns."""
    do(context, "character_show", name=character)


@characters.command("rename")
def character_rename(context: typer.Context, character: Character, new_name: str) -> None:
    """Rename a character. Whoever is playing it goes back to the list of characters."""
    do(context, "character_rename", character=character, new_name=new_name)


@characters.command("rescue")
def character_rescue(context: typer.Context, character: Character) -> None:
    """Bring a character to the town it last visited."""
    do(context, "character_rescue", character=character)


@characters.command("revive")
def character_revive(context: typer.Context, character: Character) -> None:
    """Bring a ghost, or one dead for good, to life in town, at no cost."""
    do(context, "character_revive", character=character)


@characters.command("move")
def character_move(
    context: typer.Context,
    character: Character,
    place: Annotated[str, named_from("places", "PLACE")],
    depth: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The default is a dungeon's first.")
    ] = None,
) -> None:
    """Move a character to a town, or to a floor of a dungeon."""
    do(context, "character_move", character=character, place=place, depth=depth)


@characters.command("give")
def character_give(
    context: typer.Context,
    character: Character,
    item: Annotated[str, named_from("items", "ITEM")],
    count: Annotated[int, typer.Option(min=1, max=10**9, metavar="N")] = 1,
) -> None:
    """Give a character a plain item, or gold."""
    do(context, "character_give", character=character, item=item, count=count)


@characters.command("level")
def character_level(
    context: typer.Context, character: Character, level: int, yes: Yes = False
) -> None:
    """Set a character's experience to the start of a level."""
    confirm(f"Replace {character}'s experience with that of level {level}?", yes)
    do(context, "character_level", character=character, level=level)


@characters.command("delete")
def character_delete(context: typer.Context, character: Character, yes: Yes = False) -> None:
    """Delete a character and all it carries. Its artifacts go back to the pool."""
    confirm(f"Delete {character} for good?", yes)
    do(context, "character_delete", name=character)
