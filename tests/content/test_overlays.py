"""A host's files add to the built-in content and change it."""

import pytest

from barrowdeep.content.catalogue import find
from barrowdeep.content.loading import ContentError, load_content
from tests.content.overlays import load, problems
from tests.support.scene import built_in_content

GNAT = """
[monster.gnat]
name = "The Gnat of Núrn"
description = "Small."
glyph = "I"
colour = "grey"
level = 1
hp = "1d2"
ac = 1
exp = 1
"""


def test_an_overlay_adds_entries_and_changes_only_the_fields_it_names(tmp_path):
    content = load(tmp_path, f"{GNAT}\n[monster.azog]\nac = 99\n[tuning]\nparty_size = 3\n")
    before = built_in_content()
    assert content.monsters.keys() - before.monsters.keys() == {"gnat"}
    assert (content.monsters["azog"].ac, content.monsters["azog"].name) == (99, "Azog")
    assert (content.tuning.party_size, content.tuning.pack_size) == (3, before.tuning.pack_size)
    assert load_content().monsters["azog"].ac == before.monsters["azog"].ac != 99


def test_inner_records_change_by_field_and_lists_and_maps_whole(tmp_path):
    content = load(
        tmp_path,
        """
        tuning.roles.fountain = "grass"
        monster.azog = { drops.count = 9, tags = ["orc"] }
        dungeon.barrow_downs.builders = { cave = 1 }
        """,
    )
    azog, roles = content.monsters["azog"], content.tuning.roles
    assert (roles.fountain, roles.start_town) == ("grass", "bree")
    assert (str(azog.drops.count), azog.drops.quality, azog.tags) == ("9", "great", {"orc"})
    assert content.dungeons["barrow_downs"].builders == {"cave": 1}


def test_files_as_windows_saves_them_are_read_and_other_files_are_not(tmp_path):
    (tmp_path / "GNAT.TOML").write_text(GNAT, encoding="utf-8-sig", newline="\r\n")
    for name in (".#gnat.toml", "gnat.toml~", "notes.txt"):
        (tmp_path / name).write_text("not content")
    assert load_content(tmp_path).monsters["gnat"].name == "The Gnat of Núrn"


def test_an_entry_in_two_files_names_both(tmp_path):
    (tmp_path / "early.toml").write_text(GNAT, encoding="utf-8")
    assert problems(tmp_path, GNAT) == [
        f"{tmp_path / 'mine.toml'}: monster.gnat: already defined in early.toml"
    ]


def test_what_cannot_be_read_is_named(tmp_path):
    (tmp_path / "old.toml").write_text(GNAT, encoding="cp1252")
    with pytest.raises(ContentError, match=r"old\.toml: not UTF-8"):
        load_content(tmp_path)
    with pytest.raises(ContentError, match=r"old\.toml: Not a directory"):
        load_content(tmp_path / "old.toml")


@pytest.mark.parametrize("typed", ["gnat", "GNAT", "gnat of nurn", " the  GNAT-of-Núrn "])
def test_an_entry_is_found_by_id_or_name(tmp_path, typed):
    assert find(load(tmp_path, GNAT).monsters, typed).id == "gnat"
