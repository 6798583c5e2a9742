"""The one table of keys. Play, the hints and the help screen all read it."""

from dataclasses import dataclass

from barrowdeep_protocol.common import STEPS, Direction


@dataclass(frozen=True)
class Binding:
    action: str
    keys: tuple[str, ...]
    """A printable key is its character; any other has Textual's name for it."""
    meaning: str


def _bind(action: str, keys: str, meaning: str) -> Binding:
    return Binding(action, tuple(keys.split()), meaning)


KEY_TABLE: dict[str, list[Binding]] = {
    "Moving": [
        _bind("n", "up 8 k", "north"),
        _bind("s", "down 2 j", "south"),
        _bind("w", "left 4 h", "west"),
        _bind("e", "right 6 l", "east"),
        _bind("nw", "home 7 y", "north-west"),
        _bind("ne", "pageup 9 u", "north-east"),
        _bind("sw", "end 1 b", "south-west"),
        _bind("se", "pagedown 3 n", "south-east"),
        _bind("wait", ". 5 kp_begin", "wait a turn"),
        _bind("ascend", "<", "stairs up"),
        _bind("descend", ">", "stairs down"),
        _bind("cancel", "escape", "stop, go back"),
    ],
    "Fighting": [
        _bind("fire", "f", "fire your bow"),
        _bind("throw", "v", "throw"),
        _bind("cast", "m p", "cast or pray"),
        _bind("learn", "G", "learn a spell"),
        _bind("look", "x", "look around"),
        _bind("rest", "R", "rest"),
        _bind("bind", "B", "bind wounds"),
    ],
    "Items": [
        _bind("pick_up", "g ,", "pick up"),
        _bind("inventory", "i", "inventory"),
        _bind("equipment", "e", "equipment"),
        _bind("use", "a", "use any item"),
        _bind("drink", "q", "drink"),
        _bind("read", "r", "read"),
        _bind("eat", "E", "eat"),
        _bind("zap", "z", "zap a device"),
        _bind("wear", "w", "wear or wield"),
        _bind("take_off", "t", "take off"),
        _bind("drop", "d", "drop"),
        _bind("inspect", "I", "item details"),
        _bind("inscribe", "{", "inscribe"),
        _bind("study", "S", "study your finds"),
        _bind("shop", "enter $", "browse a shop"),
    ],
    "The dungeon": [
        _bind("search", "s", "search nearby"),
        _bind("search_mode", "#", "search each step"),
        _bind("open", "o", "open, pick a lock"),
        _bind("close", "c", "close a door"),
        _bind("bash", "F", "force, smash"),
        _bind("dig", "T", "dig a tunnel"),
        _bind("disarm", "D", "disarm a trap"),
    ],
    "You and the world": [
        _bind("sheet", "C", "character sheet"),
        _bind("world_map", "O", "overland, travel"),
        _bind("dungeons", "L", "list of dungeons"),
        _bind("bestiary", "M", "monsters met"),
        _bind("uniques", "U", "uniques met"),
        _bind("artifacts", "A", "known artifacts"),
        _bind("rankings", "H", "rankings"),
        _bind("who", "W", "who is online"),
        _bind("chat", ': "', "chat"),
        _bind("history", "P ctrl+p", "past messages"),
        _bind("help", "? f1", "this help"),
        _bind("leave", "Q", "leave or quit"),
        _bind("quit", "ctrl+c ctrl+q", "quit at once"),
    ],
}

_BY_ACTION = {binding.action: binding for group in KEY_TABLE.values() for binding in group}
_BY_KEY = {key: binding.action for binding in _BY_ACTION.values() for key in binding.keys}
_NAMES = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "escape": "Esc",
    # The numpad's 5 again, with Num Lock off.
    "kp_begin": "",
}


def action_of(key: str) -> str | None:
    return _BY_KEY.get(key)


def direction_of(key: str) -> Direction | None:
    return next((direction for direction in STEPS if direction == action_of(key)), None)


def key_for(action: str) -> str:
    """The first key for `action`, as a player would write it."""
    return _spelt(_BY_ACTION[action].keys[0])


def keys_of(binding: Binding) -> str:
    return " ".join(filter(None, map(_spelt, binding.keys)))


def _spelt(key: str) -> str:
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").upper()
    return _NAMES.get(key, key if len(key) == 1 else key.capitalize())
