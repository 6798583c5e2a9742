"""Whether quick travel can go to a place, as both pages say it."""

from barrowdeep_client.state import GameState


def obstacle(state: GameState, *, visited: bool, town: bool = False) -> str | None:
    if not visited:
        return "walk there first"
    return None if state.on_surface or (town and state.ghost) else "no travel from a dungeon"
