"""The bottom line on the map: what is underfoot, and the keys worth suggesting."""

from barrowdeep_client.state import GameState
from barrowdeep_client.ui import theme
from barrowdeep_client.ui.play.nearby import chest_underfoot
from barrowdeep_client.ui.play.reflexes import enemies
from barrowdeep_client.ui.rows import Row, icon, text
from barrowdeep_client.ui.wording import sentence_case

Offers = list[tuple[str, str]]
"""Pairs of an action and what to call it."""


def situation(state: GameState) -> tuple[Row, Offers]:
    if state.watching:
        watched = text(f"Watching {state.character}", theme.STRONG)
        return watched, [("cancel", "stop"), ("inventory", "inventory"), ("look", "look")]
    if state.activity.label:
        return text(state.activity.label, theme.STRONG), [("cancel", "stop")]
    if state.trade:
        return text(f"Trading with {state.trade.partner}", theme.STRONG), [("trade", "show")]
    if state.ghost:
        drift = [] if state.on_surface else [("ascend", "drift back"), ("descend", "drift on")]
        return text("You are a ghost", theme.STRONG), [("shop", "what now?"), *drift]
    if state.shop:
        return text(state.shop.name or "", theme.STRONG), [("shop", "buy and sell")]
    if state.locker:
        return text("Your locker", theme.STRONG), [("shop", "open")]
    if state.house.draft and state.house.draft.own:
        return text("Your record is unfinished", theme.STRONG), [("band", "finish it")]
    if state.house.kind:
        return text(sentence_case(state.terrain_at(state.at).name), theme.STRONG), [
            ("shop", "go in")
        ]
    if (band := state.band) and (member := state.in_hand):
        if band.battle:
            retreat = [("ascend", "retreat")] * band.battlefield
            magic = [("cast", "cast")] * bool(state.spells)
            bow = [("shoot", "shoot")] * state.has_bow
            offers = [*bow, *magic, ("parry", "parry"), ("wait", "pass"), *retreat]
            return text(member.name, theme.STRONG), offers
        if band.battlefield and not state.underfoot:
            return text("The field is yours", theme.STRONG), [
                ("ascend", "travel on"),
                ("band", "band"),
            ]
    return _ground(state)


def _ground(state: GameState) -> tuple[Row, Offers]:
    terrain = state.terrain_at(state.at)
    ground = text(sentence_case(terrain.name), theme.STRONG)
    offers = {
        "up": [("ascend", "go up")],
        "down": [("descend", "go down")],
        "trap": [("disarm", "disarm")],
    }.get(terrain.feature or "", [])
    if site := state.sites.get(state.at):
        ground = icon(site.glyph, site.colour) + text(site.name, theme.STRONG)
        offers = [("descend", "enter")]
    elif terrain.feature == "up" and state.on_surface:
        # A gate is no more up than down.
        offers = [("ascend", "go this way")]
    if state.underfoot:
        top, *rest = state.underfoot
        name = f"{top.name} and {len(rest)} more" if rest else top.name
        chest = [("open", "open"), ("disarm", "disarm")] if chest_underfoot(state) else []
        row = icon(top.glyph, top.colour) + text(name, theme.STRONG)
        return row, [("pick_up", "pick up"), *chest, *offers]
    if offers:
        return ground, offers
    if state.sites:
        return ground, [("world_map", "map, travel"), ("dungeons", "dungeons"), ("look", "look")]
    return [], _usual(state)


def _usual(state: GameState) -> Offers:
    magic = [("cast", "cast")] if state.spells else []
    if enemies(state) and not state.on_surface:
        bow = [("shoot", "shoot")] * state.has_bow
        again = [("cast_again", "again")] if magic else []
        return [("heal", "heal"), ("escape", "escape"), *bow, *magic, *again, ("look", "look")]
    going = [("chat", "chat")] if state.on_surface else [("explore", "explore"), ("rest", "rest")]
    if state.band:
        going[0:0] = [("band", "band")]
    return [("inventory", "pack"), *magic, ("go_to", "go to"), *going, ("palette", "commands")]
