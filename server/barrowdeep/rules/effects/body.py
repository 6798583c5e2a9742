"""Effects on the subject's health, statuses, stats, experience and mana."""

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import one_in, roll
from barrowdeep.content.places import Terrain
from barrowdeep.content.vocabulary import SUSTAINS, Stat
from barrowdeep.rules import statuses
from barrowdeep.rules.actor import Actor
from barrowdeep.rules.characters import stats
from barrowdeep.rules.characters.experience import exp_factor, exp_to_advance, gain_exp, set_exp
from barrowdeep.rules.characters.schooling import earned_level
from barrowdeep.rules.characters.upkeep import set_food
from barrowdeep.rules.combat.elements import strike
from barrowdeep.rules.combat.harm import hurt, kill, sap
from barrowdeep.rules.combat.rolls import saves
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.invocation import Invocation, handles, refuse_if_wasted
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import BLOATED, Player

_DEEP_SLEEP = 500


def shrugs_off(subject: Actor, wins_ties: bool = False) -> bool:
    """A player's saving throw, or a monster's level against a d40."""
    floor = subject.floor
    if isinstance(subject, Player):
        if saved := saves(floor.rng, subject.figures.save):
            subject.tell(Fact.SAVED)
    elif saved := roll(floor.rng, 40) < subject.level + wins_ties:
        floor.show(Fact.UNAFFECTED, subject)
    return saved


def is_watched(subject: Actor) -> bool:
    return bool(subject.floor.witnesses(subject))


def _tell_of_loss(use: Invocation, player: Player, fact: Fact) -> None:
    """What a worn item keeps taking is said once a floor, or it would fill the log."""
    if use.source is not None:
        if (use.source, fact) in player.tolls_felt:
            player.touch()
            return
        player.tolls_felt.add((use.source, fact))
    player.tell(fact)


@handles(fx.Heal)
def heal(effect: fx.Heal, use: Invocation, subject: Actor) -> bool:
    amount = use.roll(effect.amount) if effect.amount else subject.max_hp
    if use.meddles_with(subject) or not subject.heal(amount):
        return False
    use.floor.show(Fact.HEALED, subject)
    return is_watched(subject)


@handles(fx.Damage)
def damage(effect: fx.Damage, use: Invocation, subject: Actor) -> bool:
    if effect.save and isinstance(subject, Player) and shrugs_off(subject):
        return True
    fell = isinstance(use.cause, Terrain) and use.cause.trap and use.cause.trap.fall
    if fell and "feather_fall" in subject.traits:
        use.floor.show(Fact.FLOATED, subject)
        return True
    amount = use.roll(effect.amount)
    if use.lingers:
        # Rest runs too fast for anyone to answer a fatal tick.
        amount = min(amount, max(0, subject.hp - 1))
    if use.source is not None and isinstance(subject, Player) and not effect.element:
        _tell_of_loss(use, subject, Fact.HURT)
        sap(subject, amount)
        return True
    watched = is_watched(subject)
    if _goes_unsaid(effect, use, subject):
        use.floor.show(Fact.HURT, subject)
    return strike(subject, amount, effect.element, use.user, use.cause) and watched


def _goes_unsaid(effect: fx.Damage, use: Invocation, subject: Actor) -> bool:
    """Traps, missiles, monsters' elements, resistances and weaknesses have words of their own."""
    if isinstance(use.cause, Terrain) or use.missile or effect.element in ("light", "stone_to_mud"):
        return False
    if isinstance(subject, Monster):
        return effect.element not in subject.kind.resists | subject.kind.vulnerable
    return not effect.element or use.user is subject


def _check_status(effect: fx.Afflict, use: Invocation, player: Player) -> None:
    status = use.floor.content.statuses[effect.status]
    if status.good and status.prevented_by in player.traits:
        raise RefusedError(Reason.TOO_SOON)
    if effect.status not in player.statuses:
        refuse_if_wasted(status.on_end, use, player)


@handles(fx.WoundTo, Player)
def wound_to(effect: fx.WoundTo, use: Invocation, player: Player) -> bool:
    excess = player.hp - effect.hp
    hurt(player, excess, player, use.cause)
    return excess > 0


@handles(fx.Afflict, check=_check_status)
def afflict(effect: fx.Afflict, use: Invocation, subject: Actor) -> bool:
    status = use.floor.content.statuses[effect.status]
    if status.good and use.meddles_with(subject):
        return False
    guard = status.prevented_by
    if guard in subject.traits and isinstance(subject, Monster):
        use.floor.reveal_nature(subject, f"trait:{guard}")
    # A monster may resist even a thrown potion, or a cheap one would hold any boss helpless.
    may_resist = effect.save or (isinstance(subject, Monster) and not (status.good or effect.sure))
    slows = status.powers.steady("speed") < 0
    if guard not in subject.traits and may_resist and shrugs_off(subject, wins_ties=slows):
        return False
    return statuses.afflict(subject, effect.status, use.roll(effect.turns)) and is_watched(subject)


@handles(fx.Cure)
def cure(effect: fx.Cure, use: Invocation, subject: Actor) -> bool:
    ailments = (it.id for it in use.floor.content.statuses.values() if not it.good)
    suffered = [status for status in effect.statuses or ailments if status in subject.statuses]
    for status in suffered:
        if effect.halve:
            subject.statuses[status] = max(1, subject.statuses[status] // 2)
            use.floor.show(Fact.HEALED, subject)
        else:
            statuses.cure(subject, status)
    return bool(suffered)


@handles(fx.Sleep, Monster)
def sleep(effect: fx.Sleep, use: Invocation, monster: Monster) -> bool:
    if "never_sleeps" in monster.traits:
        use.floor.reveal_nature(monster, "trait:never_sleeps")
        use.floor.show(Fact.UNAFFECTED, monster)
        return False
    if shrugs_off(monster):
        return False
    monster.sleep = _DEEP_SLEEP
    use.floor.looks_changed(monster)
    use.floor.show(Fact.FALLS_ASLEEP, monster)
    return is_watched(monster)


@handles(fx.TurnAway, Monster)
def turn_away(effect: fx.TurnAway, use: Invocation, monster: Monster) -> bool:
    if monster.level > use.level and not one_in(use.floor.rng, 5):
        use.floor.show(Fact.UNAFFECTED, monster)
        return False
    return statuses.afflict(monster, effect.status, use.roll(effect.turns))


@handles(fx.Nourish, Player)
def nourish(effect: fx.Nourish, use: Invocation, player: Player) -> bool:
    food = max(0, player.food) + effect.amount
    player.tell(Fact.FED)
    set_food(player, min(BLOATED, food))
    if turns := (food - player.food) // 50:
        statuses.afflict(player, use.floor.tuning.roles.bloat, turns)
    return True


@handles(fx.Starve, Player)
def starve(effect: fx.Starve, use: Invocation, player: Player) -> bool:
    player.tell(Fact.STOMACH_TURNS)
    set_food(player, min(player.food, effect.down_to))
    return True


@handles(fx.GainStat, Player)
def gain_stat(effect: fx.GainStat, use: Invocation, player: Player) -> bool:
    stat = effect.stat
    peak = player.peak_stats[stat]
    raised = peak + 1 if _is_plain_count(player, stat) else stats.gained(use.floor.rng, peak)
    player.stats[stat] = player.peak_stats[stat] = raised
    player.tell(Fact.STAT_GAINED, text=stat)
    player.refresh()
    return True


@handles(fx.DrainStat, Player)
def drain_stat(effect: fx.DrainStat, use: Invocation, player: Player) -> bool:
    stat = effect.stat
    if SUSTAINS[stat] in player.traits or "invulnerable" in player.traits:
        player.tell(Fact.STAT_SUSTAINED, text=stat)
    else:
        value = player.stats[stat]
        plain = _is_plain_count(player, stat)
        player.stats[stat] = value - 1 if plain else stats.drained(use.floor.rng, value)
        player.tell(Fact.STAT_DRAINED, text=stat)
        player.refresh()
        _die_if_spent(use, player)
    return True


def _is_plain_count(player: Player, stat: Stat) -> bool:
    return stat == "str" and player.class_.plain is not None


def _die_if_spent(use: Invocation, player: Player) -> None:
    if player.figures.stats["str"] <= 0 and "death_at_zero" in use.floor.laws:
        player.tell(Fact.STRENGTH_GONE)
        kill(player, use.cause)


@handles(fx.RestoreStats, Player)
def restore_stats(effect: fx.RestoreStats, use: Invocation, player: Player) -> bool:
    drained = [stat for stat in effect.stats if player.stats[stat] < player.peak_stats[stat]]
    for stat in drained:
        player.stats[stat] = player.peak_stats[stat]
        player.tell(Fact.STAT_RESTORED, text=stat)
    player.refresh()
    return bool(drained)


@handles(fx.GainExp, Player)
def gain_experience(effect: fx.GainExp, use: Invocation, player: Player) -> bool:
    player.tell(Fact.EXP_GAINED)
    amount = min(effect.at_most, player.exp * effect.percent // 100 + 10)
    gain_exp(player, amount * (exp_factor(player.race, player.class_) if effect.scaled else 1))
    return True


@handles(fx.GainLevel, Player)
def gain_level(effect: fx.GainLevel, use: Invocation, player: Player) -> bool:
    needed = exp_to_advance(player.race, player.class_, earned_level(player))
    if needed:
        set_exp(player, needed)
    return needed is not None


@handles(fx.DrainExp, Player)
def drain_exp(effect: fx.DrainExp, use: Invocation, player: Player) -> bool:
    if "hold_life" in player.traits or "invulnerable" in player.traits:
        _tell_of_loss(use, player, Fact.LIFE_HELD)
    else:
        _tell_of_loss(use, player, Fact.EXP_DRAINED)
        set_exp(player, player.exp - use.roll(effect.amount) - player.exp // 100 * effect.percent)
        _die_if_spent(use, player)
    return True


@handles(fx.DrainLevel, Player)
def drain_level(effect: fx.DrainLevel, use: Invocation, player: Player) -> bool:
    if "hold_life" in player.traits or "invulnerable" in player.traits:
        player.tell(Fact.LIFE_HELD)
    elif player.level == 1 and "death_at_zero" in use.floor.laws:
        player.tell(Fact.LIFE_GONE)
        kill(player, use.cause)
    else:
        below = earned_level(player) - 2
        set_exp(player, (below > 0 and exp_to_advance(player.race, player.class_, below)) or 0)
        _die_if_spent(use, player)
    return True


@handles(fx.RestoreExp, Player)
def restore_exp(effect: fx.RestoreExp, use: Invocation, player: Player) -> bool:
    if player.exp >= player.peak_exp:
        return False
    player.tell(Fact.EXP_RESTORED)
    set_exp(player, player.peak_exp)
    return True


@handles(fx.RestoreMana, Player)
def restore_mana(effect: fx.RestoreMana, use: Invocation, player: Player) -> bool:
    if player.mana >= player.figures.max_mana:
        return False
    player.mana = player.figures.max_mana
    player.tell(Fact.MANA_RESTORED)
    return True


@handles(fx.DrainMana, Player)
def drain_mana(effect: fx.DrainMana, use: Invocation, player: Player) -> bool:
    if not (taken := min(player.mana, roll(use.floor.rng, use.level) // 2 + 1)):
        return False
    player.mana -= taken
    _tell_of_loss(use, player, Fact.MANA_DRAINED)
    player.start_recovering()
    feed(use, taken * effect.heals_per_point)
    return True


def feed(use: Invocation, hit_points: int) -> None:
    """What a monster drains can take it past its full health."""
    if isinstance(use.user, Monster) and hit_points:
        use.user.hp += hit_points
        use.floor.looks_changed(use.user)
        use.floor.show(Fact.HEALED, use.user)
