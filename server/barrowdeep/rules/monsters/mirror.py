"""Letting a character's own image out of a mirror."""

from barrowdeep.content.effects import Ball, Bolt
from barrowdeep.content.monsters import MonsterKind
from barrowdeep.rules.events import Fact, Reason, RefusedError
from barrowdeep.rules.floor import turn_seconds
from barrowdeep.rules.monsters.likeness import Likeness
from barrowdeep.rules.monsters.monster import Monster
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import free_squares_near
from barrowdeep.rules.timing.clock import TURN

_PAUSE_SECONDS = 3


def release_image(player: Player, kind: MonsterKind) -> None:
    floor, tuning = player.floor, player.floor.tuning
    cell = next(free_squares_near(floor, player.cell, 3), None)
    if cell is None or any(monster.likeness for monster in floor.monsters):
        raise RefusedError(Reason.NOTHING_TO_BASH)
    image = Monster(floor.content, kind, _health_of(player), likeness=_likeness_of(player))
    floor.add_monster(image, cell)
    pause = int(_PAUSE_SECONDS / turn_seconds(tuning, floor.depth) * TURN)
    floor.clock.set(image.alarm, floor.clock.now + pause)
    player.tell(Fact.IMAGE_STEPS_OUT)


def keep_up_with(player: Player) -> None:
    """Call when it has put something on, or the way to win would be to face the mirror naked."""
    floor = player.floor
    for image in floor.monsters if floor.owner == player.id else ():
        if image.likeness:
            image.likeness = image.likeness.at_least(_likeness_of(player))
            image.kind = image.likeness.over(image.kind)
            gain = max(0, _health_of(player) - image.max_hp)
            image.hp, image.max_hp = image.hp + gain, image.max_hp + gain
            image.refresh()


def _health_of(player: Player) -> int:
    return player.max_hp * player.floor.tuning.mirror_hp_percent // 100


def _likeness_of(player: Player) -> Likeness:
    figures, content = player.figures, player.realm.content
    weapon = figures.weapon
    blow = figures.to_dam + (
        weapon.dice.mean() + weapon.bonus.get("to_dam", 0) if weapon and weapon.dice else 1
    )
    sides = max(1, int(blow * content.tuning.mirror_damage_percent / 100))
    spells = tuple(
        spell
        for spell in player.knowledge.spells
        if spell in content.spells and isinstance(content.spells[spell].effects[0], Ball | Bolt)
    )
    return Likeness(
        player.level, max(0, player.ac), player.speed, figures.blows, f"2d{sides}", spells
    )
