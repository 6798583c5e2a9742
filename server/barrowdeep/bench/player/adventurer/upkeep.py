"""What to see to when nothing threatens: food, light, wounds, spells and unknown things."""

from barrowdeep.bench.player.adventurer.situation import Ideas, Situation
from barrowdeep_protocol.commands import Bind, Learn, Rest, Study

_HUNGERS = {"Hungry", "Weak", "Starving"}
_DAZED = {"blind", "confused", "afraid", "hallucinating", "slowed", "stunned"}
_REFILL_BELOW = 5000
_RESTED = 0.8
"""The share of its mana under which it stops to rest."""
_FIRST_SPELLS = ("attack", "full_cure", "haste", "teleport", "heal", "blink", "identify")


def sustain(now: Situation) -> Ideas:
    kit = now.kit
    if kit.conditions & _HUNGERS:
        yield from (it.command() for it in kit.ready("food"))
    lamp = kit.me.worn.get("light")
    if lamp and lamp.kind.refillable and lamp.left < _REFILL_BELOW:
        yield from (it.command() for it in kit.ready("fuel"))


def recover(now: Situation) -> Ideas:
    kit, vitals = now.kit, now.state.vitals
    health = vitals.hp / vitals.max_hp
    for ailment in ("poisoned", "bleeding"):
        if ailment in kit.conditions:
            cures = kit.ready(f"cure:{ailment}")
            yield from (it.command() for it in cures if health < 0.35 or not it.cost)
    if health < 0.7:
        cures = kit.ready("full_cure") + kit.ready("heal")
        free = [it for it in cures if not it.cost and it.mana <= vitals.mana - vitals.max_mana / 2]
        yield from (it.command() for it in sorted(free, key=lambda it: -it.purpose.heals))
    if health < 0.2:
        yield from (it.command() for it in kit.ready("heal"))
    hunted = now.now - max(now.shot_at, now.struck_at) < 10 * now.turn_seconds
    if health < (0.35 if hunted else 0.25):
        yield from (it.command() for it in kit.ready("full_cure"))
    watched = any(foe.in_line and foe.kind.abilities and not foe.asleep for foe in now.foes)
    if watched or now.now < now.visit.restless_until:
        return
    if health < (0.65 if now.visit.leaving else 0.8):
        yield Bind()
    spent = vitals.mana < _RESTED * vitals.max_mana and not now.visit.leaving
    # Time does not hurry while anything watches, even what cannot come nearer.
    spent &= not any(foe.in_line and not (foe.asleep or foe.rooted) for foe in now.foes)
    if (spent and (kit.means.get("attack") or kit.means.get("full_cure"))) or (
        kit.conditions & _DAZED
    ):
        yield Rest()


def hasten(now: Situation) -> Ideas:
    """Mana that is nearly full comes back about as fast as this spends it."""
    kit, vitals = now.kit, now.state.vitals
    if now.visit.depth and kit.boons.isdisjoint(("haste", "recall")) and kit.stock("food") > 2:
        spell = kit.hastes_at_will()
        if (
            spell
            and spell in kit.ready("haste")
            and vitals.mana - spell.mana >= _RESTED * vitals.max_mana
        ):
            yield spell.command()


def improve(now: Situation) -> Ideas:
    kit = now.kit
    if kit.status.can_learn:
        learnable = [spell for spell in now.state.spells if spell.state == "learnable"]
        for spell in sorted(learnable, key=lambda it: (_usefulness(now, it.id), -it.level)):
            yield Learn(spell=spell.id)
    restorations = [f"restore:{stat}" for stat in kit.status.drained]
    for role in (*restorations, *["restore:exp"] * kit.drained_exp):
        yield from (it.command() for it in kit.ready(role) if "full_cure" not in it.purpose.roles)
    for means in kit.ready("gain"):
        if not means.purpose.raises or kit.me.stats[means.purpose.raises] < 118:
            yield means.command()
    if any(gear.cursed for gear in kit.me.worn.values()):
        yield from (it.command() for it in kit.ready("uncurse"))
    for means in kit.ready("enchant"):
        bonus = "ac" if "enchant:ac" in means.purpose.roles else "to_dam"
        pieces = [
            (gear.bonus[bonus] + 100 * (item.fits == "bow"), item.id)
            for item in now.state.equipment
            if bonus in now.content.categories[item.category].enchants
            and (gear := kit.gear(item))
            and not gear.artifact
        ]
        if pieces:
            yield means.command(on_item=min(pieces)[1])


def _usefulness(now: Situation, spell: str) -> int:
    roles = now.kit.purpose(now.content.spells[spell].effects).roles
    return next((n for n, role in enumerate(_FIRST_SPELLS) if role in roles), len(_FIRST_SPELLS))


def identify(now: Situation) -> Ideas:
    kit = now.kit
    unknown = [item for item in kit.pack if not item.identified and not item.ammo]
    if not unknown:
        return
    yield from (it.command(on_item=unknown[0].id) for it in kit.ready("identify", 0.3))
    # Time hurries neither in a town nor in company, and it brings wanderers and costs food.
    if now.orders.leader or now.orders.followers:
        return
    calm = now.visit.depth and not now.foes and not now.visit.leaving
    if calm and kit.stock("food") > 1 and kit.me.speed < 2:
        yield Study()
