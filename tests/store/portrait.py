"""A world as plain values, read off its objects' attributes without the help of the save code.

Every attribute counts unless it is listed here, so a new one must be either saved or listed.
"""

from barrowdeep.content.vocabulary import Entry, Part
from barrowdeep.grid.grid import OCCUPIED
from barrowdeep.rules.timing.clock import Clock

_LEFT_OUT = {
    "World": {
        *("content", "rng", "agenda", "actions", "news", "announcements"),
        # A start gives every account its whole ration.
        "_outfits_restored_at",
        *("unsaved_players", "journal"),
        # A trade that is not done ends with the server.
        *("trades", "last_trade_version"),
        # It runs on between checkpoints.
        "now",
        # Compared apart.
        *("characters", "floors", "artifacts", "parties"),
    },
    "Player": {
        # Of one stay in play.
        *("present", "present_since", "unreported_death", "sight", "inbox", "queue", "last_seq"),
        *("routine", "foe", "ready_at", "calm_from", "senses_danger"),
        *("helped_at", "slowed_until", "proposals", "new_proposals", "flashes", "passers"),
        *("act_alarm", "recover_alarm", "consume_alarm"),
        # Compared as `position` and `seconds_on_floor`.
        *("floor", "cell", "whereabouts", "floor_seconds"),
        *("realm", "figures"),
        # Only so that a band that is gone is written over.
        "has_led",
    },
    "Floor": {
        *("realm", "content", "tuning", "rng", "contents_version", "wander_alarm", "departures"),
        *("actors", "players", "_palette", "_near_traps", "_near_fountains", "_water"),
        # Only for telling those who arrive; the monsters and treasure themselves are saved.
        "plenty",
        # It follows from who is on the floor.
        *("pace", "pursuit_alarm", "astir"),
        # Compared apart.
        *("memories", "holds", "monsters"),
    },
    "Monster": {"is_searching", "content", "floor", "alarm"},
    "Knowledge": {"version"},
    "Band": {
        *("in_hand", "facing", "in_battle", "spoils", "parrying", "recruit"),
        # Compared apart.
        *("leader", "members"),
    },
    "Pack": {"owner"},
    "Locker": {"owner"},
    "Pile": {"floor"},
    "Stock": {"floor"},
}
_LEFT_OUT["Companion"] = _LEFT_OUT["Player"] | {
    *("band", "knowledge", "hp_fraction", "mana_fraction", "tolls_felt"),
    # It eats nothing, and these last only while it is in hand.
    *("food", "searching", "bind_meter", "study_meter"),
}
# Time alone moves these, and that is no reason to write a row. Whoever leaves has them saved.
_CREEPING = ("hp_fraction", "mana_fraction", "seconds_on_floor")


def portrait(world, in_play=()):
    """`in_play` is the ids of the characters that the live world has on its floors."""
    characters = {}
    for number, player in world.characters.items():
        drawn = plain(player)
        drawn["position"] = plain(player.position())
        drawn["seconds_on_floor"] = round(player.seconds_on_floor(world.now), 6)
        drawn["recall_order"] = list(player.knowledge.deepest)
        members = player.band.members if player.band else ()
        drawn["members"] = [None if member is player else plain(member) for member in members]
        characters[number] = {
            name: value
            for name, value in drawn.items()
            if not (number in in_play and name in _CREEPING)
        }
    floors = {
        floor.serial: plain(floor)
        | {
            "monsters": plain(list(floor.monsters)),
            "holds": {who: time for who, time in floor.holds.items() if who not in in_play},
        }
        for floor in world.floors
    }
    registry = world.artifacts
    return plain(world) | {
        "characters": characters,
        "floors": floors,
        "parties": {who: _party(party, in_play) for who, party in world.parties.items()},
        "artifacts": plain(registry.records),
        "holders": {
            name: registry.holder_names.get(record.holder)
            for name, record in registry.records.items()
        },
    }


def _party(party, in_play):
    """A member's level is noted there only for while it is away."""
    drawn = plain(party)
    for who in drawn["members"].keys() & in_play:
        del drawn["members"][who]["level"]
    return drawn


def maps(world):
    """By floor and character. A town is always known whole."""
    return {
        (floor.serial, who): {
            "terrain": terrain_ids(floor.content, memory.terrain),
            "piles": plain(memory.piles),
        }
        for floor in world.floors
        for who, memory in floor.memories.items()
        if floor.depth
    }


def terrain_ids(content, squares):
    """The same for one map however terrain is numbered, as long as the same terrain is in use."""
    used = sorted(set(squares), key=lambda number: content.palette[number].id)
    ranks = bytes.maketrans(bytes(used), bytes(range(len(used))))
    return [content.palette[number].id for number in used], bytes(squares).translate(ranks)


def plain(value):
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Entry():
            return value.id
        case Part():
            return value.name
        case dict():
            return {key: plain(inner) for key, inner in value.items()}
        case list() | tuple():
            return [plain(inner) for inner in value]
        case set() | frozenset():
            return set(value)
        case Clock():
            return value.now
    names = {*getattr(value, "__dict__", ()), *getattr(value, "__struct_fields__", ())}
    names.update(name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ()))
    names -= _LEFT_OUT.get(type(value).__name__, set()) | {"__weakref__"}
    assert names, f"nothing to compare in {value!r}"
    return {
        name: _ground(value) if name == "grid" else plain(getattr(value, name))
        for name in names
        if hasattr(value, name)
    }


def _ground(floor):
    grid = floor.grid
    flags = grid.flags_array.copy()
    flags[[player.cell for player in floor.players]] &= 255 ^ OCCUPIED
    terrain = terrain_ids(floor.content, grid.terrain)
    return [grid.width, terrain, flags.tobytes(), grid.rooms.tobytes()]


def differences(live, loaded, where=""):
    """Short enough to read, as a diff of two whole worlds is not."""
    if live == loaded:
        return []
    if isinstance(live, list) and isinstance(loaded, list):
        live, loaded = dict(enumerate(live)), dict(enumerate(loaded))
    if not (isinstance(live, dict) and isinstance(loaded, dict)):
        return [f"{where}: {live!r:.80} came back as {loaded!r:.80}"]
    return [
        line
        for key in {**live, **loaded}
        for line in differences(live.get(key, ...), loaded.get(key, ...), f"{where}.{key}")
    ]
