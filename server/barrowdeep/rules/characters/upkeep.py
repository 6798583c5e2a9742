"""What time does to a character: it mends, ails, hungers and burns its light."""

from dataclasses import replace

from barrowdeep.content.dice import Dice, one_in, roll
from barrowdeep.content.effects import Recall, Teleport
from barrowdeep.rules.characters.experience import forfeit_exp
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Affliction, Fact
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import FAINT, HUNGRY, WEAK, Player
from barrowdeep.rules.space.anchors import in_anchor_field
from barrowdeep.rules.statuses import afflict, run_down
from barrowdeep.rules.timing.clock import TURN

CONSUME_TURNS = 10
"""Food, fuel and recharging are counted in batches, so that a healthy idler costs little."""
_LOW_FUEL = 200
_WHOLE = 65536
_FADING_PERCENT = 0.02
_STRAY_TELEPORT = Teleport(range=Dice(40))


def recover(player: Player) -> None:
    """One turn's mending and ailing. It comes again only while there is something to do."""
    floor, sight = player.floor, player.sight
    hungers = player.food < FAINT and not player.ghost and "no_hunger" not in floor.laws
    mends = has_mending_to_do(player)
    if not (mends or hungers or player.statuses or sight.sensed_turns):
        return
    player.start_recovering()
    if mends:
        _mend(player)
    if sight.sensed_turns:
        sight.sensed_turns -= 1
        if not sight.sensed_turns:
            sight.sensed.clear()
            player.notify()
    if player.statuses:
        _ail(player)
    if hungers and player.present:
        if player.food < 0:
            hurt(player, -player.food // 16, None, Affliction.HUNGER)
        if player.present and one_in(floor.rng, 8):
            afflict(player, floor.tuning.roles.faint, roll(floor.rng, 5))


def has_mending_to_do(player: Player) -> bool:
    closes = player.hp < player.max_hp and "never_mends" not in player.traits
    return closes or player.mana < player.figures.max_mana


def _mend(player: Player) -> None:
    food, traits, figures = player.food, player.traits, player.figures
    rate = 197 if food >= WEAK else 98 if food >= FAINT else 33 if food >= 0 else 0
    if player.searching or player.is_resting():
        rate *= 2
    boost = 1.5 if "regeneration" in traits else 1
    if player.hp < player.max_hp and "poisoned" not in traits and "never_mends" not in traits:
        gain = int((player.max_hp * rate + 1442) * boost) * fountain_factor(player)
        points, player.hp_fraction = divmod(player.hp_fraction + gain, _WHOLE)
        if points and _shows_now(player, points):
            player.heal(points)
        elif "martyr" not in traits:
            player.hp += points
    if player.mana < figures.max_mana:
        gain = int(
            (figures.max_mana * rate + 524) * (2 if "mana_regeneration" in traits else boost)
        )
        points, player.mana_fraction = divmod(player.mana_fraction + gain, _WHOLE)
        if points:
            player.mana = min(figures.max_mana, player.mana + points)
            player.touch()


def _shows_now(player: Player, points: int) -> bool:
    """A hasted character mends many times a turn, and one frame a turn is enough to show it."""
    return player.floor.clock.now % TURN < player.period or player.hp + points >= player.max_hp


def fountain_factor(player: Player) -> int:
    floor = player.floor
    return floor.tuning.fountain_factor if player.cell in floor.healing_squares else 1


def _ail(player: Player) -> None:
    floor = player.floor
    player.touch()
    if "poisoned" in player.traits and one_in(floor.rng, 2):
        hurt(player, 1, None, Affliction.POISON)
    if player.present:
        _stall_recall(player)
        for status in run_down(player):
            if "levitation" in status.powers.traits and not floor.is_plain(player.cell):
                player.stop_walking()
            apply_effects(status.on_end, Invocation(floor, player, None, player.level), player)


def _stall_recall(player: Player) -> None:
    floor = player.floor
    for status_id, turns in player.statuses.items():
        ending = floor.content.statuses[status_id].on_end if turns == 1 else ()
        if any(isinstance(effect, Recall) for effect in ending) and in_anchor_field(
            floor, player.cell
        ):
            player.statuses[status_id] = 2


def consume(player: Player) -> None:
    floor = player.floor
    floor.clock.set(player.consume_alarm, floor.clock.now + CONSUME_TURNS * player.period)
    if player.ghost:
        # A ghost fades, slowly, wherever it could be wandering instead of going home.
        if "peaceful" not in floor.laws and player.is_spent:
            forfeit_exp(player, _FADING_PERCENT)
        return
    spends = "no_hunger" not in floor.laws
    if spends and player is player.leader:
        _digest(player)
    for item in player.pack.items:
        if item.cooldown:
            ready = custody.alter(item, player.pack, cooldown=max(0, item.cooldown - CONSUME_TURNS))
            if not ready.cooldown:
                player.tell(Fact.ITEM_READY, item=ready)
        elif spends and item.worn and item.fuel:
            burn(player, item, CONSUME_TURNS)
    if "peaceful" not in floor.laws:
        _suffer_powers(player)
        _suffer_ground(player)


def _suffer_ground(player: Player) -> None:
    """Or the middle of a lake of lava would be the safest place to rest. A trap goes off once."""
    floor = player.floor
    ground = floor.terrain_at(player.cell)
    if ground.effects and not ground.trap and player.present and "levitation" not in player.traits:
        player.tell(Fact.TRAPPED, text=ground.message)
        apply_effects(ground.effects, Invocation(floor, None, ground, max(1, floor.depth)), player)


def _suffer_powers(player: Player) -> None:
    floor = player.floor
    use = Invocation(floor, player, None, player.level, lingers=True)
    if "teleports" in player.traits and one_in(floor.rng, 10):
        apply_effects((_STRAY_TELEPORT,), use, player)
    innate = [
        player.race.powers,
        *(floor.content.statuses[status].powers for status in player.statuses),
    ]
    for powers in innate:
        apply_effects(powers.over_time, use, player)
    for item in player.pack.items:
        for powers in item.powers if item.worn else ():
            if powers.over_time:
                apply_effects(
                    powers.over_time, replace(use, cause=item.kind, source=item.id), player
                )


def burn(player: Player, light: Item, turns: int) -> None:
    left = custody.alter(light, player.pack, fuel=max(0, light.fuel - turns)).fuel
    if not left or left < _LOW_FUEL <= light.fuel:
        player.tell(Fact.LIGHT_LOW if left else Fact.LIGHT_OUT)
        player.disturb()


def _digest(player: Player) -> None:
    traits = player.traits
    rate = 2 + 3 * ("regeneration" in traits) - ("slow_digestion" in traits)
    rate += player.searching - player.is_resting() + max(0, player.speed - 1) ** 2
    set_food(player, player.food - rate * CONSUME_TURNS)


def set_food(player: Player, food: int) -> None:
    before, player.food = player.food, food
    player.touch()
    for line, fact in ((FAINT, Fact.STARVING), (WEAK, Fact.WEAK), (HUNGRY, Fact.HUNGRY)):
        if food < line <= before:
            player.tell(fact)
            player.disturb()
            break
    if food < FAINT:
        player.start_recovering()
