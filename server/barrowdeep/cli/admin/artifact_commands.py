"""Commands about artifacts."""

import csv
import io
import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from barrowdeep.cli.admin.asking import (
    Character,
    Yes,
    completing,
    confirm,
    do,
    has_terminal,
    named_from,
)
from barrowdeep.cli.admin.overwriting import make_way
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.failures import fail
from barrowdeep.cli.locations import absolute
from barrowdeep.cli.output import show
from barrowdeep_protocol.text import printable

app = typer.Typer()
artifacts = typer.Typer(help="See where each artifact is; grant, release, bar and audit them.")
app.add_typer(artifacts, name="artifact")

Artifact = Annotated[str, named_from("artifacts", "ID")]


class State(StrEnum):
    POOL = "pool"
    FLOOR = "floor"
    HELD = "held"


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"


@artifacts.command("list")
def artifact_list(
    context: typer.Context,
    state: Annotated[State | None, typer.Option(case_sensitive=False)] = None,
    holder: Annotated[
        str | None, typer.Option(metavar="CHARACTER", autocompletion=completing("characters"))
    ] = None,
    known: Annotated[
        bool | None, typer.Option("--known/--unknown", help="Whether players know of it.")
    ] = None,
    barred: Annotated[bool | None, typer.Option("--barred/--unbarred")] = None,
    search: Annotated[
        str, typer.Option(metavar="TEXT", show_default=False, help="Part of its id or name.")
    ] = "",
) -> None:
    """List the artifacts: in the pool, on a floor, or held."""
    wanted = {"state": state, "holder": holder, "known": known, "barred": barred}
    do(context, "artifact_list", "No artifact matches.", words=search, **wanted)


@artifacts.command("show")
def artifact_show(context: typer.Context, artifact: Artifact) -> None:
    """Show an artifact and its history."""
    do(context, "artifact_show", artifact=artifact)


@artifacts.command("grant")
def artifact_grant(context: typer.Context, artifact: Artifact, character: Character) -> None:
    """Give a character an artifact from the pool."""
    do(context, "artifact_grant", artifact=artifact, character=character)


@artifacts.command("release")
def artifact_release(context: typer.Context, artifact: Artifact, yes: Yes = False) -> None:
    """Take an artifact from wherever it is, so that it can be found again."""
    # Scripts are not asked: they rely on its needing no --yes, and a grant undoes it.
    is_scripted = context.obj.as_json or not (has_terminal() and sys.stdout.isatty())
    confirm(f"Take {artifact} from wherever it is?", yes or is_scripted)
    do(context, "artifact_release", artifact=artifact)


@artifacts.command("bar")
def artifact_bar(context: typer.Context, artifact: Artifact) -> None:
    """Keep an artifact from being generated. One that is out stays out, and it can be granted."""
    do(context, "artifact_bar", artifact=artifact)


@artifacts.command("unbar")
def artifact_unbar(context: typer.Context, artifact: Artifact) -> None:
    """Let an artifact be generated again."""
    do(context, "artifact_unbar", artifact=artifact)


def _report(target: Target, result: dict[str, list[str]]) -> None:
    problems = result["problems"]
    if target.as_json:
        show(result, as_json=True)
    else:
        verdict = problems or ["Every artifact is where the registry says."]
        print("\n".join(map(printable, [*result.get("repairs", ()), *verdict])))
    if problems:
        fail(f"The audit found {len(problems)} problem{'s' * (len(problems) > 1)}.")


@artifacts.command("audit")
def artifact_audit(context: typer.Context) -> None:
    """Check the registry against every saved pack and floor. Exits 1 on a problem."""
    _report(context.obj, context.obj.perform("artifact_audit"))


@artifacts.command("repair")
def artifact_repair(context: typer.Context, yes: Yes = False) -> None:
    """Mend what the audit finds: destroy stray copies, and correct the registry."""
    confirm("Destroy every stray copy of an artifact?", yes)
    _report(context.obj, context.obj.perform("artifact_repair"))


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _as_csv(rows: list[dict[str, Any]]) -> str:
    writer = csv.writer(sheet := io.StringIO())
    writer.writerows([*map(list, rows[:1]), *(map(_cell, row.values()) for row in rows)])
    return sheet.getvalue()


@artifacts.command("export")
def artifact_export(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="The default is standard output.")] = None,
    form: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="By default as FILE ends, or CSV."),
    ] = None,
    yes: Yes = False,
) -> None:
    """Write the registry as CSV or JSON."""
    target: Target = context.obj
    if file:
        make_way(target, file := absolute(file), yes)
    implies_json = file.suffix.lower() == ".json" if file else target.as_json
    is_json = form is Format.JSON if form else implies_json
    rows = target.perform("artifact_export")
    text = json.dumps(rows) + "\n" if is_json else _as_csv(rows)
    if not file:
        sys.stdout.write(text)
        return
    # Without the mark, spreadsheets misread the accents in names.
    file.write_text(text, encoding="utf-8" if is_json else "utf-8-sig", newline="")
    show({"file": str(file), "artifacts": len(rows)}, target.as_json)
