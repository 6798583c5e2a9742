"""Characters, in play or not."""

import json
from dataclasses import replace

from sqlalchemy import Connection, select, update

from barrowdeep.accounts.names import checked_name
from barrowdeep.admin.control import AdminError
from barrowdeep.admin.lookup import named
from barrowdeep.admin.operations.dispatch import change, query
from barrowdeep.admin.operations.office import Json, Office, account_names
from barrowdeep.content.characters import MAX_LEVEL
from barrowdeep.content.places import Dungeon, Town
from barrowdeep.generation.town import town_square
from barrowdeep.rules.bands.companion import Companion
from barrowdeep.rules.characters.creation import give_kit
from barrowdeep.rules.characters.experience import exp_to_advance, set_exp
from barrowdeep.rules.characters.revival import restore_health, revive
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.containers import Container
from barrowdeep.rules.items.identifying import learn_kind
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player, Whereabouts
from barrowdeep.store import tables
from barrowdeep.store.forms.characters import name_key
from barrowdeep.view.items import full_name
from barrowdeep.world.moving import travel

_characters = tables.characters.c


@change
async def character_create(
    office: Office, account: str, name: str, race: str, class_: str, mode: str | None = None
) -> Json:
    owner = await office.account(account)
    player = await office.keeper.create_character(owner.id, name, race, class_, mode)
    return await character_show(office, player.name)


def _items(player: Player, container: Container) -> list[Json]:
    return [
        {
            "id": item.id,
            "kind": item.kind.id,
            "name": full_name(player, replace(item, identified=True), labelled=True),
            "count": item.count,
            "worn": item.worn,
            "artifact": item.artifact.id if item.artifact else None,
        }
        for item in container.items
    ]


def _brief(player: Player) -> Json:
    where = player.position()
    return {
        "name": player.name,
        "level": player.level,
        "exp": int(player.exp),
        "gold": player.gold,
        "lives": player.lives,
        "online": player.present,
        "place": where.place,
        "depth": where.depth,
    }


def _companions(player: Player) -> list[Companion]:
    return player.band.companions if player.band else []


def _companion_row(companion: Companion) -> Json:
    return {
        "name": companion.name,
        "race": companion.race.name,
        "class": companion.class_.name,
        "level": companion.level,
        "gold": companion.gold,
        "hp": companion.hp,
        "max_hp": companion.max_hp,
        "dead": companion.dead,
    }


@query
async def character_show(office: Office, name: str) -> Json:
    player = await office.character(name)
    accounts = await office.database.run(account_names, [player.account_id])
    where = player.position()
    return {
        "name": player.name,
        "account": accounts[player.account_id],
        "race": player.race.name,
        "class": player.class_.name,
        "mode": player.mode.name,
        **_brief(player),
        "x": where.x,
        "y": where.y,
        "hp": player.hp,
        "max_hp": player.max_hp,
        "ghost": player.ghost,
        "fate": player.fate,
        "items": _items(player, player.pack),
        "locker": _items(player, player.locker),
        "companions": [_companion_row(companion) for companion in _companions(player)],
        "companion_items": [
            {"companion": companion.name} | item
            for companion in _companions(player)
            for item in _items(companion, companion.pack)
        ],
    }


@query
async def who(office: Office) -> list[Json]:
    present = [(it, it.position()) for it in office.world.characters.values() if it.present]
    accounts = await office.database.run(account_names, [it.account_id for it, _ in present])
    return [
        {
            "account": accounts.get(player.account_id),
            "character": player.name,
            "level": player.level,
            "place": where.place,
            "depth": where.depth,
        }
        for player, where in sorted(present, key=lambda entry: entry[0].name.lower())
    ]


@change
async def character_delete(office: Office, name: str) -> Json:
    player = await office.character(name)
    if player.present:
        raise AdminError(f"{player.name} is in play.")
    office.world.delete_character(player)
    return {"deleted": player.name}


@change
async def character_rename(office: Office, character: str, new_name: str) -> Json:
    keeper, name = office.keeper, checked_name(new_name)
    player = await office.character(character)
    number, former = player.id, player.name

    def rename(connection: Connection) -> list[int]:
        """Returns those who may be ignoring it, which they do by name."""
        renamed = update(tables.characters).values(name=name, name_key=name_key(name))
        connection.execute(renamed.where(_characters.id == number))
        mention = _characters.condition.contains(json.dumps(former), autoescape=True)
        return list(connection.scalars(select(_characters.id).where(mention)))

    async with keeper.naming:
        await keeper.require_free_name(name, but_for=number)
        ignorers = await office.database.run(rename)
    _take_name(office, await keeper.character(number), name)
    in_memory = [it.id for it in office.world.characters.values() if former in it.ignoring]
    for ignorer in {*in_memory, *ignorers}:
        other = await keeper.character(ignorer)
        other.ignoring = [name if each == former else each for each in other.ignoring]
        other.touch()
    return {"name": name, "was": former}


def _take_name(office: Office, player: Player, name: str) -> None:
    world = office.world
    # Its client, and those who can see it, learn a name only when it enters.
    if office.running and (seat := office.running.gate.host.seats.get(player)):
        seat.session.return_to_lobby()
        seat.session.refuse("refused", f"The host has renamed this character {name}.")
    world.withdraw(player)
    player.name = name
    player.touch()
    if player.party:
        player.party.members[player.id].name = name
    if player.id in world.artifacts.holder_names:
        world.artifacts.holder_names[player.id] = name
    for ranked in world.chronicle.rankings.values():
        for entry in ranked:
            if entry.character_id == player.id:
                entry.name = name


def _relocate(office: Office, player: Player, place: Town | Dungeon, depth: int = 0) -> None:
    """One who is away comes back there."""
    world, was_present = office.world, player.present
    player.queue.clear()
    player.stop()
    world.withdraw(player)
    # A ranked dive cannot be left and taken up again.
    world.chronicle.abandon_dives(player.id)
    x, y = town_square(place) if isinstance(place, Town) else (0, 0)
    player.whereabouts = Whereabouts(place.id, depth, None, x, y)
    player.touch()
    if was_present:
        travel.return_to_play(world, player)


def _land_of(office: Office, player: Player) -> str:
    """Only a voyage may change it: a crossing has its own rules, and breaks up a band."""
    return office.world.content.places[player.position().place].land


def _home(office: Office, player: Player) -> Town:
    content, land = office.world.content, _land_of(office, player)
    home = content.towns.get(player.home)
    return home if home and home.land == land else content.start_town(land)


@change
async def character_rescue(office: Office, character: str) -> Json:
    player = await office.character_to_help(character)
    office.tell(player, "The host brings you to safety.")
    _relocate(office, player, _home(office, player))
    return _brief(player)


@change
async def character_move(office: Office, character: str, place: str, depth: int | None) -> Json:
    goal = named(office.world.content.places, place, "dungeon or town")
    if isinstance(goal, Town):
        if depth:
            raise AdminError(f"{goal.name} is on the surface, and has no depths.")
    elif goal.challenge or "turn_based" in goal.laws:
        raise AdminError(f"{goal.name} is ranked, so everyone must enter it for themselves.")
    elif "battlefield" in goal.laws:
        raise AdminError(f"{goal.name} is a battlefield, which only an ambush leads to.")
    elif not goal.first_depth <= (depth := depth or goal.first_depth) <= goal.last_depth:
        raise AdminError(f"{goal.name} runs from depth {goal.first_depth} to {goal.last_depth}.")
    player = await office.character_to_help(character)
    if goal.land != _land_of(office, player):
        raise AdminError(f"{goal.name} is in another land; {player.name} must travel there.")
    office.tell(player, "The host sends you elsewhere.")
    _relocate(office, player, goal, depth or 0)
    return _brief(player)


@change
async def character_revive(office: Office, character: str) -> Json:
    player = await office.character_to_help(character, even_dead=True)
    fallen = [companion for companion in _companions(player) if companion.dead]
    if player.ghost or not player.lives:
        _revive_at_home(office, player)
    elif fallen:
        office.tell(player, "The host calls your companions back to life.")
    else:
        raise AdminError(f"{player.name} is alive.")
    for companion in fallen:
        if player.band and player.present:
            player.band.raise_up(companion)
        else:
            companion.dead = False
        restore_health(companion)
    if player.present:
        office.world.settle(player.floor)
    return _brief(player) | {"companions_raised": [companion.name for companion in fallen]}


def _revive_at_home(office: Office, player: Player) -> None:
    player.lives, player.fate = max(1, player.lives), None
    office.tell(player, "The host calls you back to life.")
    _relocate(office, player, _home(office, player))
    if player.present:
        revive(player, 0)
    else:
        player.ghost, player.unreported_death = False, None
        if not player.pack.items:
            give_kit(player, office.world.rng)
        restore_health(player)


@change
async def character_level(office: Office, character: str, level: int) -> Json:
    if not 1 <= level <= MAX_LEVEL:
        raise AdminError(f"Levels run from 1 to {MAX_LEVEL}.")
    player = await office.character_to_help(character)
    office.noted["former_exp"] = int(player.exp)
    needed = exp_to_advance(player.race, player.class_, level - 1) if level > 1 else 0
    # Or restoring its life levels would undo a demotion.
    player.peak_exp = 0
    set_exp(player, needed or 0)
    # A profession's level does not follow its experience.
    if player.level != level:
        player.tell(Fact.LEVEL_GAINED if level > player.level else Fact.LEVEL_LOST, amount=level)
        player.level = level
        player.refresh()
    # Or the hit points of the new levels would look like wounds.
    if not player.ghost:
        player.hp, player.mana = player.max_hp, player.figures.max_mana
    return _brief(player)


def hand_over(player: Player, draft: Item) -> None:
    if player.pack.room_for(draft) < draft.count:
        raise AdminError(f"{player.name} has no room in the pack.")
    item = custody.create(replace(draft, identified=True, runes=False), player.pack)
    learn_kind(player, item)
    player.tell(Fact.GIVEN, item=item)


@change
async def character_give(office: Office, character: str, item: str, count: int) -> Json:
    world, content = office.world, office.world.content
    kind = named(content.items, item, "item")
    office.note_spelling(item, kind.id)
    player = await office.character_to_help(character)
    draft = replace(making.plain_item(content, world.rng, kind, count), identified=True)
    if kind.category == content.items[content.tuning.roles.gold].category:
        player.gold += count
        player.touch()
        office.tell(player, f"The host gives you {count:,} gold.")
    elif count > draft.stack_limit:
        raise AdminError(f"One slot holds {draft.stack_limit} of those; give no more at once.")
    else:
        hand_over(player, draft)
    return {"character": player.name, "item": kind.id, "count": count}
