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


def bind(action: str, keys: str, meaning: str) -> Binding:
    return Binding(action, tuple(" " if key == "space" else key for key in keys.split()), meaning)


HOTBAR = [f"hotbar_{slot}" for slot in range(1, 9)]

KEY_TABLE: dict[str, list[Binding]] = {
    "Moving": [
        bind("n", "up 8 k", "north"),
        bind("s", "down 2 j", "south"),
        bind("w", "left 4 h", "west"),
        bind("e", "right 6 l", "east"),
        bind("nw", "home 7 y", "north-west"),
        bind("ne", "pageup 9 u", "north-east"),
        bind("sw", "end 1 b", "south-west"),
        bind("se", "pagedown 3 n", "south-east"),
        bind("run", ";", "run (then a way)"),
        bind("explore", "X 0", "explore"),
        bind("go_to", "/ _", "go to a place"),
        bind("wait", ". 5 kp_begin", "wait a turn"),
        bind("ascend", "<", "stairs up"),
        bind("descend", ">", "stairs down"),
        bind("cancel", "escape", "stop, go back"),
    ],
    "Fighting": [
        bind("heal", "= +", "heal yourself"),
        bind("escape", "-", "escape, teleport"),
        bind("shoot", "tab", "shoot the nearest"),
        bind("cast_again", "'", "repeat last spell"),
        bind("till_kill", "|", "fire till the kill"),
        bind("patient", "~", "patient time"),
        bind("fire", "f", "aim and fire"),
        bind("throw", "v", "throw"),
        bind("cast", "m p", "cast or pray"),
        bind("learn", "G", "learn a spell"),
        bind("look", "x", "look around"),
        bind("in_view", "V", "list what is in view"),
        bind("rest", "R", "rest"),
        bind("bind", "B", "bind wounds"),
    ],
    "Items": [
        bind("pick_up", "g ,", "pick up"),
        bind("inventory", "i", "inventory"),
        bind("equipment", "e", "equipment"),
        bind("use", "a", "use any item"),
        bind("drink", "q", "drink"),
        bind("read", "r", "read"),
        bind("eat", "E", "eat"),
        bind("zap", "z", "zap a device"),
        bind("wear", "w", "wear or wield"),
        bind("take_off", "t", "take off"),
        bind("drop", "d", "drop"),
        bind("inspect", "I", "item details"),
        bind("inscribe", "{", "inscribe"),
        bind("study", "S", "study your finds"),
        bind("shop", "enter $", "shop, locker"),
    ],
    "The dungeon": [
        bind("overview", "Z", "floor overview"),
        bind("search", "s", "search nearby"),
        bind("search_mode", "#", "search each step"),
        bind("open", "o", "open, pick a lock"),
        bind("close", "c", "close a door"),
        bind("bash", "F", "force, smash"),
        bind("dig", "T", "dig a tunnel"),
        bind("disarm", "D", "disarm a trap"),
    ],
    "Together": [
        bind("chat", ': "', "chat"),
        bind("party", "Y", "party"),
        bind("accept", "J", "accept, join"),
        bind("decline", "N", "decline"),
        bind("aid", "!", "heal or aid a friend"),
        bind("trade", "%", "trade"),
        bind("people", "K", "players, ignoring"),
        bind("who", "W", "who is online"),
        bind("watchers", "&", "watchers"),
    ],
    "A band, in Kairn": [
        bind("band", "@", "the band, camp"),
        bind("next_member", ")", "next member"),
        bind("previous_member", "(", "previous member"),
        bind("parry", "[", "parry"),
        bind("punch", "`", "strike unarmed"),
        bind("quest", "]", "the quest"),
    ],
    "You and the world": [
        bind("sheet", "C", "character sheet"),
        bind("world_map", "O", "overland, travel"),
        bind("dungeons", "L", "list of dungeons"),
        bind("bestiary", "M", "monsters met"),
        bind("uniques", "U", "uniques met"),
        bind("artifacts", "A", "known artifacts"),
        bind("rankings", "H", "rankings"),
        bind("ladder", "^", "the ladder"),
        bind("dump", "}", "character dump"),
        bind("history", "P ctrl+p", "past messages"),
        bind("palette", "\\ ctrl+k", "find a command"),
        bind("options", "ctrl+o", "options, theme"),
        bind("help", "?", "this help"),
        bind("leave", "Q", "leave or quit"),
        bind("quit", "ctrl+c ctrl+q", "quit at once"),
    ],
    "Hotbar": [
        bind("hotbar", "*", "set the hotbar"),
        *(bind(action, f"f{slot}", f"hotbar {slot}") for slot, action in enumerate(HOTBAR, 1)),
    ],
    "Running": [
        bind("run_n", "shift+up", "north"),
        bind("run_s", "shift+down", "south"),
        bind("run_w", "shift+left", "west"),
        bind("run_e", "shift+right", "east"),
        bind("run_nw", "shift+home", "north-west"),
        bind("run_ne", "shift+pageup", "north-east"),
        bind("run_sw", "shift+end", "south-west"),
        bind("run_se", "shift+pagedown", "south-east"),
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
