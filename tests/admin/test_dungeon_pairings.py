"""Each dungeon's depths, boss and artifact, as the admin commands report and simulate them."""

import pytest

from barrowdeep.content import loading
from tests.store.small_world import with_small_floors

DUNGEONS = [
    ("Training Tower", 1, 2, None, None),
    ("Barrow-Downs", 1, 35, "Wight-King", "Stone of Lore"),
    ("Mordor", 34, 66, None, None),
    ("Paths of the Dead", 40, 70, "Feagwath", "Doomcaller"),
    ("Angband", 67, 127, None, None),
    ("Death Fate", 1, 1, None, None),
    ("Halls of Mandos", 1, 100, None, None),
    ("Orc Cave", 10, 23, "Azog", None),
    ("Mirkwood", 11, 34, "Saenathra", None),
    ("Old Forest", 13, 26, "Old Man Willow", "Boomerang of Beor"),
    ("Helcaraxe", 20, 41, "White Balrog", "Til-i-arc"),
    ("Sandworm Lair", 22, 30, "Sandworm Queen", "Armour of the Sandworm"),
    ("Heart of the Earth", 25, 37, "Golgarach", "Space-time Anchor"),
    ("Maze", 25, 38, "Minotaur of the Labyrinth", "Helm of Hammerhand"),
    ("Cirith Ungol", 25, 51, "Shelob", "Sting"),
    ("Land of Rhun", 26, 41, "Ulfang the Black", "Careth Asdriag"),
    ("Mines of Moria", 30, 50, "Balrog of Moria", "Ruyi Bang"),
    ("Small Water Cave", 32, 35, "Watcher in the Water", "Trident of Wrath"),
    ("Submerged Ruins", 35, 51, "Ar-Pharazôn", "Toris Mejistos"),
    ("Illusory Castle", 35, 52, "King in Yellow", "Helm of Knowledge"),
    ("Sacred Land of Mountains", 40, 45, "T'ron", "Coat of T'ron"),
    ("Erebor", 50, 61, "Smaug", "Arkenstone of Thrain"),
    ("Dol Guldur", 57, 71, "Shadow of Dol Guldur", "Ring of Durin"),
    ("Mount Doom", 85, 99, "Sauron", None),
    ("Cloud Planes", 130, 149, "Living Lightning", None),
    ("Nether Realm", 166, 196, "Zu-Aon", "Ring of Phasing"),
]
CHALLENGE = ("Ironman Deep Dive Challenge", 1, 127, None, None)
KILLS = 150


def bare(name):
    """Without its article or its epithet."""
    return name and name.removeprefix("The ").partition(",")[0].removesuffix(" the Golden")


@pytest.fixture
def quick(admin, monkeypatch):
    """Small floors, loaded once. Size has no part in who is on a floor, or in what they drop."""
    content = with_small_floors()
    monkeypatch.setattr(loading, "load_content", lambda _overlay: content)
    return admin


def test_the_dungeons_are_these_and_no_others(admin):
    shown = [
        (bare(it["name"]), it["first_depth"], it["last_depth"], *map(bare, guarded))
        for it in admin.json("content show dungeons")
        for guarded in [(it["boss"], it["artifact"])]
    ]
    assert len(DUNGEONS) == 26
    others = [
        ("Undervault", 1, 26, None, None),
        ("Catacombs of Losivis", 1, 6, "Losivis the Unburied", "Mace of the Dead"),
        ("Pits of Derago", 7, 11, "Orgrath the Pit King", "Axe of Lords"),
        ("Afyle Deeps", 12, 16, "Vyrmathis the Broodmother", "Staff of Mages"),
        ("Tower of Mysterion", 17, 19, "Inshanis the Mad Mage", None),
    ]
    assert sorted(shown) == sorted([*DUNGEONS, CHALLENGE, *others])


def test_each_guarded_artifact_drops_one_time_in_three_and_never_when_taken(quick):
    def prizes(name, options):
        kills = quick.json(f'simulate boss "{name}" {options}')
        others = {bare(other) for kill in kills for other in kill["other_artifacts"]}
        assert others.isdisjoint(row[4] for row in DUNGEONS), name
        assert all(kill["stat_potion"] != bool(kill["artifacts"]) for kill in kills), name
        return [bare(artifact) for kill in kills for artifact in kill["artifacts"]]

    drops = {}
    for seed, (name, _, _, boss, artifact) in enumerate(DUNGEONS):
        if artifact == "Ring of Phasing":
            for options in ("", "--artifact-taken"):
                assert prizes(name, f"--count 20 --seed 1 {options}") == [artifact] * 20
        elif artifact:
            dropped = prizes(name, f"--count {KILLS} --seed {seed}")
            assert set(dropped) == {artifact}
            assert prizes(name, f"--count 30 --seed {seed} --artifact-taken") == []
            drops[artifact] = len(dropped) / KILLS
        elif boss:
            assert prizes(name, "--count 20 --seed 1") == []
    # About four standard deviations, for each and for all together.
    assert drops == pytest.approx(dict.fromkeys(drops, 1 / 3), abs=0.15)
    assert sum(drops.values()) / 16 == pytest.approx(1 / 3, abs=0.04)


def test_each_boss_is_on_its_own_final_floor_and_no_other(quick):
    bosses = {row[3] for row in DUNGEONS} - {None}

    def met(name, depth, count):
        floors = quick.json(f'simulate floors "{name}" --depth {depth} --count {count} --seed 1')
        found = [bosses.intersection(map(bare, floor["uniques"])) for floor in floors]
        assert [floor["boss"] for floor in floors] == list(map(bool, found))
        assert not any(floor["boss"] and floor["feeling"] == "boring" for floor in floors)
        return set().union(*found)

    # Besides the ends of each dungeon, the depths at which other dungeons have their bosses.
    finals = {last for _, _, last, boss, _ in DUNGEONS if boss}
    for name, first, last, boss, _ in DUNGEONS:
        assert met(name, last, 24 if boss else 3) == {boss} - {None}
        for depth in {first, last - 1, *finals}.intersection(range(first, last)):
            assert met(name, depth, 2) == set(), (name, depth)


def test_mandos_has_no_unique_at_depths_where_other_dungeons_have(quick):
    def uniques(name, depth):
        floors = quick.json(f"simulate floors {name} --depth {depth} --count 30 --seed 1")
        return [unique for floor in floors for unique in floor["uniques"]]

    for rival, depth in (("barrow_downs", 20), ("mordor", 50), ("angband", 100)):
        assert uniques(rival, depth) and uniques("halls_of_mandos", depth) == []
