"""Whatever a content file may say, some code reads; whatever can be sent, some code handles."""

import ast
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

import barrowdeep
from barrowdeep.content import characters, effects, items, monsters, places, tuning, vocabulary
from barrowdeep.rules import (
    commands,
    invocation,
)
from barrowdeep.rules.events import Fact, Reason
from barrowdeep.rules.timing import turns  # noqa: F401 (turns registers handlers)
from barrowdeep_protocol.codec import GameCommand
from tests.support.props import CONTENT

SERVER = Path(barrowdeep.__file__).parent
PLAY = ("rules", "generation", "world")


@cache
def nodes(*paths):
    files = [file for path in paths for file in (SERVER / path).rglob("*.py")]
    return [node for file in files for node in ast.walk(ast.parse(file.read_text()))]


def attributes(*paths):
    return {node.attr for node in nodes(*paths) if isinstance(node, ast.Attribute)}


def test_every_effect_and_command_has_a_handler():
    assert set(invocation.HANDLERS) == set(get_args(effects.AnyEffect))
    assert set(commands.HANDLERS) == set(get_args(GameCommand))


@pytest.mark.parametrize("words", ["Trait", "Bonus", "Law"])
def test_every_word_is_read_by_some_rule(words):
    read = {node.value for node in nodes(*PLAY) if isinstance(node, ast.Constant)}
    # Read by way of a table, a status's guard or an effect's bar, not by name.
    read |= {*vocabulary.STATS, *vocabulary.SUSTAINS.values()}
    read |= {status.prevented_by for status in CONTENT.statuses.values()}
    read |= {effect.barred_by for effect in get_args(effects.AnyEffect)}
    assert set(get_args(getattr(vocabulary, words))) - read == set()


def test_every_content_field_is_read():
    modules = (characters, effects, items, monsters, places, tuning, vocabulary)
    fields = {
        field
        for module in modules
        for record in vars(module).values()
        if isinstance(record, type) and issubclass(record, vocabulary.Part)
        for field in record.__struct_fields__
    }
    # The catalogue reads these, to make the lists that finds and monsters are drawn from.
    drawn_by = {"commonness", "mimics"}
    ladder = {"ranked", "score_percent"}
    assert fields - attributes(*PLAY, "view") == drawn_by | ladder
    assert ladder <= attributes("store")


def test_every_fact_and_reason_is_used():
    used = {
        f"{node.value.id}.{node.attr}"
        for node in nodes(*PLAY, "admin", "net")
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
    }
    assert {str(member) for member in (*Fact, *Reason)} - used == set()
