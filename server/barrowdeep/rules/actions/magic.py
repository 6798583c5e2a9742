"""Using items, and learning and casting spells."""

from dataclasses import replace

from barrowdeep.content.dice import one_in, roll
from barrowdeep.content.effects import DrainStat, Effects, need_of
from barrowdeep.rules.characters import spellbook
from barrowdeep.rules.characters.experience import gain_exp
from barrowdeep.rules.commands import aimed_at, carried, keep_aiming, performs
from barrowdeep.rules.effects.aid import beneficiary, note_aid
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, apply_effects, refuse_if_wasted
from barrowdeep.rules.items import custody
from barrowdeep.rules.items.identifying import learn_by_use
from barrowdeep.rules.items.item import Item
from barrowdeep.rules.player import Player
from barrowdeep.rules.realm import Cause
from barrowdeep.rules.statuses import afflict
from barrowdeep_protocol.commands import Cast, Invoke, Learn, Use
from barrowdeep_protocol.frames import Need

_LEAST_DEVICE_ROLL = 3


def need_of_item(player: Player, item: Item) -> Need | None:
    """The choice that using it asks for, as far as the player knows."""
    if player.knowledge.knows_kind(item):
        return need_of(item.effects)
    return "aim" if item.category.aimed else None


def _invocation(player: Player, command: Invoke, need: Need | None, cause: Cause) -> Invocation:
    aim = aimed_at(player, command.aim) if need == "aim" else None
    on_item = command.on_item if need == "item" else None
    return Invocation(player.floor, player, cause, player.level, aim, on_item, command.symbol)


def _refuse_if_peaceful_or_wasted(effects: Effects, player: Player, command: Invoke) -> None:
    on_item = command.on_item if need_of(effects) == "item" else None
    use = Invocation(player.floor, player, None, player.level, on_item=on_item)
    refuse_if_wasted(effects, use, player)


def _set_off(effects: Effects, use: Invocation, player: Player, subject: Player) -> bool:
    if any(effect.hostile for effect in effects):
        # As much an attack as a blow is.
        player.bind_meter = 0
    noticed = apply_effects(effects, use, subject)
    note_aid(player, subject, noticed)
    return noticed


def _require_magic(player: Player) -> None:
    if player.figures.antimagic > 0:
        raise RefusedError(Reason.ANTIMAGIC)


def _require_reading(player: Player) -> None:
    if "blind" in player.traits:
        raise RefusedError(Reason.BLIND)
    if not player.can_see():
        raise RefusedError(Reason.DARK)
    if "confused" in player.traits:
        raise RefusedError(Reason.CONFUSED)


@performs(Use)
def use_item(player: Player, command: Use) -> float:
    item, knowledge = carried(player, command.item), player.knowledge
    if not item.as_it_seems().effects:
        raise RefusedError(Reason.CANNOT_USE)
    if item.category.slot and not item.worn:
        raise RefusedError(Reason.MUST_WEAR)
    if item.cooldown:
        raise RefusedError(Reason.RECHARGING)
    if item.runes:
        raise RefusedError(Reason.RUNES)
    if item.kind.charges and not item.charges and knowledge.knows(item):
        raise RefusedError(Reason.EMPTY)
    if item.category.device is not None or item.kind.recharge or item.activation:
        _require_magic(player)
    if item.category.read:
        _require_reading(player)
    if knowledge.knows_kind(item):
        _refuse_if_peaceful_or_wasted(item.effects, player, command)
    subject = beneficiary(player, command.ally, item.effects, knowledge.knows_kind(item))
    use = _invocation(player, command, need_of_item(player, item), item.kind)
    if use.aim is None and need_of(item.effects) == "aim":
        use.aim = _wild_aim(player)

    if not _masters(player, item):
        player.tell(Fact.FUMBLED, item=item)
        return 1
    if item.kind.charges and not item.charges:
        player.tell(Fact.NO_CHARGES, item=item)
        return 1
    _spend(player, item)
    told = len(player.inbox)
    fact = Fact.USED if subject is player else Fact.USED_ON
    player.tell(fact, subject, item, amount=1, text=item.verb or "")
    noticed = _set_off(item.effects, use, player, subject)
    if not noticed and len(player.inbox) == told + 1:
        player.tell(Fact.NOTHING_HAPPENS)
    if item.category.trial_exp and (held := player.pack.find(item.id)) and not held.identified:
        custody.alter(held, player.pack, identified=True)
    if noticed or item.category.trial_exp:
        if item.category.veiled:
            item = replace(item, identified=True)
        if learn_by_use(player, item):
            player.tell(Fact.RECOGNISED, item=item, amount=1)
    elif not knowledge.knows_kind(item):
        knowledge.add(knowledge.tried, item.kind.id)
    if item.activation:
        _pay_mana(player, item.activation.mana)
    return 1


def _wild_aim(player: Player) -> int:
    """For an unknown thing of a sort that is not aimed: at the nearest monster, or anywhere."""
    try:
        return aimed_at(player, None)
    except RefusedError:
        return player.cell + player.floor.rng.choice(player.floor.grid.neighbours)


def _masters(player: Player, item: Item) -> bool:
    if item.category.device is None:
        return True
    rng = player.floor.rng
    skill = player.figures.device - (item.kind.depth or 0) - item.category.device
    if "confused" in player.traits:
        skill //= 2
    if skill < _LEAST_DEVICE_ROLL and one_in(rng, _LEAST_DEVICE_ROLL - skill + 1):
        skill = _LEAST_DEVICE_ROLL
    return roll(rng, skill) >= _LEAST_DEVICE_ROLL


def _spend(player: Player, item: Item) -> None:
    if item.kind.charges:
        custody.alter(item, player.pack, charges=item.charges - 1)
    elif item.activation or item.kind.recharge:
        custody.alter(item, player.pack, cooldown=item.recharge_turns)
    elif not item.kind.lasting:
        custody.destroy(item, player.pack, 1)


def _pay_mana(player: Player, cost: int) -> None:
    """Whoever spends more than they have faints, and may be the weaker for it."""
    lacking = cost - player.mana
    player.mana = max(0, -lacking)
    player.touch()
    player.start_recovering()
    if lacking > 0 and player.present:
        floor = player.floor
        afflict(player, floor.tuning.roles.faint, roll(floor.rng, 5 * lacking))
        if one_in(floor.rng, 3):
            apply_effects(
                (DrainStat(stat="con"),), Invocation(floor, player, None, player.level), player
            )


@performs(Cast)
def cast(player: Player, command: Cast) -> float:
    spell = player.floor.content.spells.get(command.spell)
    if (
        not spell
        or not (spell.school or player.class_.id in spell.classes)
        or not spellbook.is_castable(player, spell)
    ):
        raise RefusedError(Reason.NO_SPELL)
    if spell.book and not any(item.kind.id == spell.book for item in player.pack.items):
        raise RefusedError(Reason.NO_BOOK)
    _require_magic(player)
    if "silenced" in player.traits:
        raise RefusedError(Reason.SILENCED)
    if spell.book:
        _require_reading(player)
    elif spell.cost > player.mana:
        raise RefusedError(Reason.TOO_FEW_POINTS)
    _refuse_if_peaceful_or_wasted(spell.effects, player, command)
    subject = beneficiary(player, command.ally, spell.effects)
    terms, need = spellbook.terms_for(player, spell), need_of(spell.effects)
    if player.routine and terms.mana > player.mana:
        raise RefusedError(Reason.NO_MANA)
    repeats = command.till_kill and need == "aim"
    use = _invocation(player, command, None if repeats else need, None)
    use.power += player.figures.spell_power
    if repeats:
        use.aim = keep_aiming(player, command, command.aim)
    failure = spellbook.failure_percent(player, spell, max(0, terms.mana - player.mana))
    if roll(player.floor.rng, 100) < failure:
        player.tell(Fact.SPELL_FAILED, text=spell.name)
    else:
        player.tell(Fact.CAST, text=spell.name)
        _set_off(spell.effects, use, player, subject)
        if player.knowledge.add(player.knowledge.spells_cast, spell.id):
            gain_exp(player, terms.exp)
    _pay_mana(player, terms.mana)
    return 1


@performs(Learn)
def learn(player: Player, command: Learn) -> float:
    spell = next(
        (spell for spell in spellbook.learnable(player) if spell.id == command.spell), None
    )
    if not spell:
        raise RefusedError(Reason.CANNOT_LEARN)
    _require_reading(player)
    player.knowledge.learn_spell(spell.id)
    player.tell(Fact.SPELL_LEARNT, text=spell.name)
    before = player.figures.max_mana
    player.refresh()
    # Mana comes with the first spell, and should not have to be waited for.
    player.mana += player.figures.max_mana - before
    return 1
