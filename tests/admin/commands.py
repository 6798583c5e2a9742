"""Running `barrowdeep-admin`: in this process, which is quick, or as the installed program."""

import io
import itertools
import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from barrowdeep.cli.admin import run_command

PASSWORD = "correct horse"
_serials = itertools.count()
_TYPED = f"{PASSWORD}\n".encode()


def program(name):
    return str(Path(sys.executable).with_name(name))


def clean_environment():
    return {name: text for name, text in os.environ.items() if not name.startswith("BARROWDEEP_")}


class Admin:
    def __init__(self, data, capsys, monkeypatch):
        self.data, self._capsys, self._monkeypatch = data, capsys, monkeypatch

    def run(self, line, stdin=_TYPED):
        """The exit status, standard output and standard error. A `stdin` of None is closed."""
        stream = None if stdin is None else io.TextIOWrapper(io.BytesIO(stdin))
        self._monkeypatch.setattr(sys, "stdin", stream)
        with pytest.raises(SystemExit) as ending:
            run_command(["--data", str(self.data), *shlex.split(line)])
        return ending.value.code or 0, *self._capsys.readouterr()

    def text(self, line, **given):
        status, out, err = self.run(line, **given)
        assert (status, err) == (0, "")
        return out

    def json(self, line, **given):
        return json.loads(self.text(f"--json {line}", **given))

    def refusal(self, line, **given):
        status, out, err = self.run(f"--json {line}", **given)
        assert status != 0 and out == "" and err.count("\n") == 1
        return err.strip()

    def overlay(self, text):
        (self.data / "content").mkdir(parents=True, exist_ok=True)
        (self.data / "content" / "mine.toml").write_text(text, encoding="utf-8")


def newcomer(admin):
    """An account, with a character of the same name. Worlds are shared between tests."""
    name = f"Took{next(_serials)}"
    assert admin.json(f"account create {name} --password-stdin") == [{"name": name}]
    admin.json(f"character create {name} {name} --race human --class warrior")
    return name


def entry(admin, artifact_id):
    return next(row for row in admin.json("artifact list") if row["id"] == artifact_id)
