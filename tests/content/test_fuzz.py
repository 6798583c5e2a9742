"""Whatever is done to an entry, it is refused cleanly or the game can be played with it."""

import json
import tomllib
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from barrowdeep.content.loading import BUILT_IN, ContentError
from tests.content.overlays import load
from tests.content.trial import play

ODDITIES = [None, True, "", "x", 0, -1, 1.5, 2**70, float("nan"), [], [[]], {}, {"a": 1}]
ALIKE = {
    bool: [True, False],
    int: [0, 1, 2, -1, 100, 255, 10**9, -(10**9)],
    float: [0.0, 1e-9, 0.01, 1e9],
    str: ["0", "-5", "1000d1000", "999999999", "-999999999", "1d999999999L", "~", "{0}%s", " "],
    list: [[]],
    dict: [{}],
}


@cache
def written():
    """Each section's entries as the built-in files have them."""
    sections = {}
    for path in sorted(BUILT_IN.glob("*.toml")):
        for section, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            sections.setdefault(section, {}).update(
                {"": entries} if section == "tuning" else entries
            )
    return sections


def as_toml(value):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {as_toml(inner)}" for key, inner in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value)


def slots(container):
    for key in container if isinstance(container, dict) else range(len(container)):
        yield container, key
        if isinstance(container[key], dict | list):
            yield from slots(container[key])


def mutated(rng):
    """Mostly to values of the right type, and to other entries' fields, which get further."""
    section = rng.choice(list(written()))
    entries = written()[section]
    entry_id = rng.choice(list(entries))
    fields = deepcopy(entries[entry_id])
    for _ in range(rng.randint(1, 2)):
        container, key = rng.choice(list(slots(fields)))
        draw = rng.random()
        if draw < 0.4:
            name, value = rng.choice(list(rng.choice(list(entries.values())).items()))
            fields[name] = deepcopy(value)
        elif (value := rng.choice(ALIKE[type(container[key])] if draw < 0.9 else ODDITIES)) is None:
            del container[key]
        else:
            container[key] = deepcopy(value)
    return section, entry_id, f"{section}{entry_id and '.'}{entry_id} = {as_toml(fields)}"


def assert_refused_or_playable(section, entry_id, text):
    with TemporaryDirectory() as directory:
        try:
            content = load(Path(directory), text)
        except ContentError as refusal:
            for problem in refusal.problems:
                assert problem.isprintable() and ".toml: " in problem
            return
    assert play(content, section, entry_id)


@settings(max_examples=80)
@given(st.integers(0, 2**32).map(lambda seed: mutated(Random(seed))))
def test_a_mutated_entry(mutation):
    assert_refused_or_playable(*mutation)
