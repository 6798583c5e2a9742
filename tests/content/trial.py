"""A short game that makes use of one entry of the content."""

from random import Random

from barrowdeep.admin.listings import LISTINGS
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.monsters.spawning import spawn_with_company
from barrowdeep.rules.player import Whereabouts
from barrowdeep.rules.space.squares import standing_room
from barrowdeep.rules.statuses import afflict
from barrowdeep.store.checkpoints import Checkpointer
from barrowdeep.store.forms.documents import encode
from barrowdeep.view import lobby
from barrowdeep.view.pages.item_page import item_page
from barrowdeep.view.pages.lore import monster_page
from barrowdeep.view.pages.sheet import character_sheet
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.world import World
from barrowdeep_protocol import codec
from barrowdeep_protocol import commands as do
from tests.support.fighting import shape


def play(content, section, entry_id):
    """Returns the frames that were sent. The game's own failures are raised or logged."""

    def chosen(its_section, entries, usual):
        return entries[entry_id if section == its_section else usual]

    world = World(content, Random(1))
    rng, spell = world.rng, chosen("spell", content.spells, "magic_missile")
    class_ = chosen("class", content.classes, next(iter(spell.classes), "mage"))
    player = world.create_character(1, "Hero", chosen("race", content.races, "human"), class_)
    viewer, frames = Viewer(world, player), []

    def act(command):
        world.command(player, command)
        world.advance(world.now + 1)
        if player.present and (frame := viewer.frame()):
            frames.append(codec.encode(frame))

    world.enter(player)
    act(do.Walk(direction="e"))
    world.withdraw(player)
    dungeon = chosen("dungeon", content.dungeons, "training_tower")
    player.whereabouts = Whereabouts(dungeon.id, dungeon.last_depth)
    world.enter(shape(player, level=40, hp=5000))
    floor = player.floor

    kinds = [chosen("item", content.items, "dagger"), content.items[spell.book]]
    kinds += [kind for kind in content.items.values() if kind.category == entry_id][:1]
    drafts = [making.enchanted_item(content, rng, kind, 30, "great") for kind in kinds]
    if world.artifacts.is_free(artifact := chosen("artifact", content.artifacts, "orcrist")):
        drafts.append(making.artifact_item(content, rng, artifact))
    items = [custody.create(draft, player.pack) for draft in drafts if player.pack.free_slots()]
    users = (
        kind
        for kind in content.monsters.values()
        if entry_id in (*kind.abilities, *(blow.attack for blow in kind.blows))
    )
    kind = chosen("monster", content.monsters, next(users, content.monsters["fruit_bat"]).id)
    monster = spawn_with_company(floor, kind, standing_room(floor, player.cell), awake=True)
    afflict(player, chosen("status", content.statuses, "poisoned").id, 2)
    player.knowledge.learn_spell(spell.id)
    world.settle(floor)

    act(do.Cast(spell=spell.id))
    for item in items:
        if player.present:
            item_page(player, item.id)
        for command in (do.Wear, do.Use, do.Throw):
            act(command(item=item.id))
    hurt(monster, monster.hp + 1, player, None)
    if player.present and section == "terrain":
        player.floor.set_terrain([player.cell + 1], entry_id)
    for command in (do.Walk(direction="e"), do.TakeStairs(), do.Rest()):
        act(command)

    for page in (character_sheet(player), monster_page(player, kind.id), lobby.entered(player)):
        codec.encode(page)
    lobby.choices(content)
    for listing in LISTINGS.values():
        listing(content)
    for rows in Checkpointer(world, 0).take().rows.values():
        encode([row.get("body") for row in rows])
    return frames
