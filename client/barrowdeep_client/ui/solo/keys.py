"""The keys of a solo mode, which follow Rogue's more nearly than the shared world's do."""

from barrowdeep_client.ui.keys import BINDINGS, KEY_TABLE, Binding, bind, by_action
from barrowdeep_protocol.common import STEPS

SOLO_KEYS: dict[str, list[Binding]] = {
    "Moving": [
        *(binding for binding in KEY_TABLE["Moving"] if binding.action in STEPS),
        bind("wait", "5 s kp_begin", "wait a turn"),
        bind("stairs", "enter <", "take the stairs"),
        bind("run", "r", "run (then a way)"),
        bind("explore", "X 0", "explore"),
        bind("go_to", "/ _", "go to a place"),
        bind("close", "c", "close a door"),
        bind("cancel", "escape", "stop, go back"),
    ],
    "Staying alive": [
        bind("shoot", "f", "shoot the nearest"),
        bind("shoot_towards", "F", "shoot one way"),
        bind("throw_potion", "t", "throw a potion"),
        bind("bind_once", ".", "bind wounds"),
        bind("bind", "> R", "bind until healed"),
        bind("heal", "= +", "heal by magic"),
        bind("escape", "-", "escape by magic"),
        bind("pray", "L", "pray, once"),
        bind("describe", "M", "describe monsters"),
        bind("look", "x", "look around"),
    ],
    "Treasure": [
        bind("pack", "i", "use from the pack"),
        bind("drop", "d", "drop"),
        bind("pick_up", "g ,", "pick up"),
        bind("study_once", ";", "study your finds"),
        bind("study", ":", "study until done"),
    ],
    "The game": [
        bind("next_message", "space", "next message"),
        bind("last_message", "tab", "the last message"),
        bind("history", "P ctrl+p", "past messages"),
        bind("sheet", "@", "character sheet"),
        bind("runs", "H", "the leaderboard"),
        bind("chat", '"', "chat"),
        bind("watchers", "&", "spectators"),
        bind("colours", "C", "change colours"),
        bind("palette", "\\ ctrl+k", "find a command"),
        bind("options", "ctrl+o", "options"),
        bind("help", "?", "this help"),
        bind("suspend", "S", "save and suspend"),
        bind("end", "Q", "quit or give up"),
        bind("quit", "ctrl+c ctrl+q", "quit at once"),
    ],
    "Running": KEY_TABLE["Running"],
}

ONLY_SOLO = {action: it for action, it in by_action(SOLO_KEYS).items() if action not in BINDINGS}
