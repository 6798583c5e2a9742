"""The table of keys in use. Play, the hints and the help screen all read it."""

import re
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


HOTBAR = [f"hotbar_{slot}" for slot in range(1, 9)]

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
        _bind("run", ";", "run (then a way)"),
        _bind("explore", "X 0", "explore"),
        _bind("go_to", "/ _", "go to a place"),
        _bind("wait", ". 5 kp_begin", "wait a turn"),
        _bind("ascend", "<", "stairs up"),
        _bind("descend", ">", "stairs down"),
        _bind("cancel", "escape", "stop, go back"),
    ],
    "Fighting": [
        _bind("heal", "= +", "heal yourself"),
        _bind("escape", "-", "escape, teleport"),
        _bind("shoot", "tab", "shoot the nearest"),
        _bind("cast_again", "'", "repeat last spell"),
        _bind("till_kill", "|", "fire till the kill"),
        _bind("patient", "~", "patient time"),
        _bind("fire", "f", "aim and fire"),
        _bind("throw", "v", "throw"),
        _bind("cast", "m p", "cast or pray"),
        _bind("learn", "G", "learn a spell"),
        _bind("look", "x", "look around"),
        _bind("in_view", "V", "list what is in view"),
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
        _bind("shop", "enter $", "shop, locker"),
    ],
    "The dungeon": [
        _bind("overview", "Z", "floor overview"),
        _bind("search", "s", "search nearby"),
        _bind("search_mode", "#", "search each step"),
        _bind("open", "o", "open, pick a lock"),
        _bind("close", "c", "close a door"),
        _bind("bash", "F", "force, smash"),
        _bind("dig", "T", "dig a tunnel"),
        _bind("disarm", "D", "disarm a trap"),
    ],
    "Together": [
        _bind("chat", ': "', "chat"),
        _bind("party", "Y", "party"),
        _bind("accept", "J", "accept, join"),
        _bind("decline", "N", "decline"),
        _bind("aid", "!", "heal or aid a friend"),
        _bind("trade", "%", "trade"),
        _bind("people", "K", "players, ignoring"),
        _bind("who", "W", "who is online"),
        _bind("watchers", "&", "watchers"),
    ],
    "A band, in Kairn": [
        _bind("band", "@", "the band, camp"),
        _bind("next_member", ")", "next member"),
        _bind("previous_member", "(", "previous member"),
        _bind("parry", "[", "parry"),
        _bind("punch", "`", "strike unarmed"),
        _bind("quest", "]", "the quest"),
    ],
    "You and the world": [
        _bind("sheet", "C", "character sheet"),
        _bind("world_map", "O", "overland, travel"),
        _bind("dungeons", "L", "list of dungeons"),
        _bind("bestiary", "M", "monsters met"),
        _bind("uniques", "U", "uniques met"),
        _bind("artifacts", "A", "known artifacts"),
        _bind("rankings", "H", "rankings"),
        _bind("ladder", "^", "the ladder"),
        _bind("dump", "}", "character dump"),
        _bind("history", "P ctrl+p", "past messages"),
        _bind("palette", "\\ ctrl+k", "find a command"),
        _bind("options", "ctrl+o", "options, theme"),
        _bind("help", "?", "this help"),
        _bind("leave", "Q", "leave or quit"),
        _bind("quit", "ctrl+c ctrl+q", "quit at once"),
    ],
    "Hotbar": [
        _bind("hotbar", "*", "set the hotbar"),
        *(_bind(action, f"f{slot}", f"hotbar {slot}") for slot, action in enumerate(HOTBAR, 1)),
    ],
    "Running": [
        _bind("run_n", "shift+up", "north"),
        _bind("run_s", "shift+down", "south"),
        _bind("run_w", "shift+left", "west"),
        _bind("run_e", "shift+right", "east"),
        _bind("run_nw", "shift+home", "north-west"),
        _bind("run_ne", "shift+pageup", "north-east"),
        _bind("run_sw", "shift+end", "south-west"),
        _bind("run_se", "shift+pagedown", "south-east"),
    ],
}


def by_action(table: dict[str, list[Binding]]) -> dict[str, Binding]:
    return {binding.action: binding for group in table.values() for binding in group}


BINDINGS = by_action(KEY_TABLE)
"""With their default keys; `bound_to` has the player's."""
TABLE_IN_USE = dict(KEY_TABLE)
_chosen: dict[str, tuple[str, ...]] = {}
_actions: dict[str, str] = {}
_NAMED_KEY = re.compile(
    r"(ctrl\+)?(shift\+)?(up|down|left|right|home|end|pageup|pagedown|insert|delete"
    r"|f[1-9]|f1[0-2])|(shift\+)?tab|enter|escape|backspace|kp_begin"
    # A terminal sends Ctrl with H, I and M as Backspace, Tab and Enter.
    r"|ctrl\+[a-gj-ln-z]"
)
_ALIASES = {"esc": "escape", "pgup": "pageup", "pgdn": "pagedown", "return": "enter"}
_NAMES = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "escape": "Esc",
    " ": "Space",
    # The numpad's 5 again, with Num Lock off.
    "kp_begin": "",
}


def rebind(chosen: dict[str, tuple[str, ...]]) -> None:
    """The defaults, but for `chosen`, whose keys are taken from whatever had them."""
    _chosen.clear()
    _chosen.update(chosen)
    use_table(KEY_TABLE)


def use_table(table: dict[str, list[Binding]]) -> None:
    TABLE_IN_USE.clear()
    TABLE_IN_USE.update(table)
    bindings = by_action(table)
    _actions.clear()
    for action, binding in bindings.items():
        if action not in _chosen:
            _actions.update(dict.fromkeys(binding.keys, action))
    for action, keys in _chosen.items():
        for key in keys if action in bindings else ():
            # Taken out first, so that an action's keys keep the order they were written in.
            _actions.pop(key, None)
            _actions[key] = action


def parse_key(written: str) -> str | None:
    """A key as a player writes it. Only in a single character does case matter."""
    if len(written) == 1:
        return written if written.isprintable() else None
    *modifiers, name = re.split(r"[+-]", re.sub(r"^\^", "ctrl+", written.strip().lower()))
    name = _ALIASES.get(name, name)
    if modifiers == ["shift"] and len(name) == 1 and name.isalpha():
        return name.upper()
    key = "+".join([*sorted(modifiers), name])
    return " " if key == "space" else key if _NAMED_KEY.fullmatch(key) else None


def bound_to(action: str) -> list[str]:
    return [key for key, owner in _actions.items() if owner == action]


def action_of(key: str) -> str | None:
    return _actions.get(key)


def direction_of(key: str) -> Direction | None:
    return next((direction for direction in STEPS if direction == action_of(key)), None)


def key_for(action: str) -> str:
    """The first key for `action`, as a player would write it."""
    return next(filter(None, map(_spelt, bound_to(action))), "(no key)")


def letter_for(action: str) -> str:
    """Its key, if that can serve as a menu's letter."""
    return next((key for key in bound_to(action) if len(key) == 1), "")


def keys_of(binding: Binding) -> str:
    return " ".join(filter(None, map(_spelt, bound_to(binding.action))))


def _spelt(key: str) -> str:
    if key.startswith("ctrl+"):
        return "^" + _spelt(key.removeprefix("ctrl+")).capitalize()
    if key.startswith("shift+"):
        return "Shift+" + _spelt(key.removeprefix("shift+"))
    return _NAMES.get(key, key if len(key) == 1 else key.capitalize())


rebind({})
