"""Whether quick travel can go to a place, as both pages say it."""

from barrowdeep_client.state import GameState


def obstacle(state: GameState, *, visited: bool) -> str | None:
    if not visited:
        return "walk there first"
    return None if state.on_surface else "no travel from a dungeon"
