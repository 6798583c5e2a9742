"""The figures that belong to no one monster, item or place."""

from typing import Annotated

from msgspec import Meta

from barrowdeep.content.dice import Dice
from barrowdeep.content.vocabulary import (
    MAIN_LAND,
    Land,
    Law,
    Name,
    Natural,
    Part,
    Percent,
    Positive,
)

Seconds = Annotated[float, Meta(gt=0)]


class Roles(Part, frozen=True, kw_only=True):
    """The entries that rules need to have one of."""

    start_town: str
    gold: str
    boundary: str
    stairs_up: str
    stairs_down: str
    door: str
    open_door: str
    rubble: str
    fountain: str
    veins: tuple[str, ...]
    rich_veins: tuple[str, ...]
    stat_potions: Annotated[tuple[str, ...], Meta(min_length=1)]
    faint: str
    poison: str
    bloat: str
    confusion: str
    shelter: str


class FloorLaw(Part, frozen=True, kw_only=True):
    law: Law
    land: Land = MAIN_LAND
    from_depth: Natural
    percent: Percent
    exp: Natural


class Neglect(Part, frozen=True, kw_only=True):
    days: Positive
    exp: Natural


class Tuning(Part, frozen=True, kw_only=True):
    """Each is explained where it is set, in tuning.toml."""

    roles: Roles
    turn_seconds: Seconds
    turn_lengthens_from: Natural
    deep_turn_seconds: Seconds
    deep_turn_depth: Positive
    calm_turns: Natural
    calm_step_factor: Positive
    rest_factor: Positive
    linger_seconds: Seconds
    empty_floor_seconds: Seconds
    held_floor_seconds_per_depth: Seconds
    map_memory_seconds: Annotated[float, Meta(ge=60)]
    feeling_seconds: Seconds
    repopulation_seconds: Seconds
    litter_seconds: Seconds
    shop_turnover_seconds: Seconds
    pack_size: Annotated[int, Meta(ge=1, le=26)]
    locker_size: Annotated[int, Meta(ge=1, le=52)]
    danger_percent: Percent
    danger_slowdown: Positive
    danger_seconds: Seconds
    danger_rest_seconds: Seconds
    shelter_turns: Natural
    party_size: Annotated[int, Meta(ge=2, le=20)]
    party_bonus: Natural
    dive_party_bonus: Natural
    party_level_gap: Natural
    party_active_turns: Positive
    party_radius: Positive
    death_exp_percent: Percent
    defeat_percent: Percent
    keeps_gear_below_level: Natural
    outfits_at_once: Positive
    outfit_seconds: Natural
    credit_level_gap: Natural
    boss_artifact_one_in: Positive
    gold_pile: Dice
    cursed_percent: Percent
    out_of_depth_one_in: Positive
    unique_percent: Percent
    stray_percent: Percent
    vault_percent: Percent
    pit_percent: Percent
    fountain_percent: Percent
    sneak_to_hit: Natural
    sneak_damage_times: Positive
    bind_steps: Positive
    bind_percent: Percent
    fountain_factor: Positive
    study_steps: Positive
    danger_sense_radius: Natural
    detection_radius: Positive
    detection_turns: Positive
    missile_break_percent: Percent
    breed_one_in: Positive
    brood_limit: Natural
    wanderer_doubling_turns: Positive
    monster_limit: Positive
    floor_laws: tuple[FloorLaw, ...]
    neglect: tuple[Neglect, ...]
    boss_floor_seconds: Seconds
    discovery_radius: Positive
    anchor_radius: Positive
    mirror_hp_percent: Positive
    mirror_damage_percent: Positive
    winners_honour: Name
    retired_honour: Name
    name_syllables: Annotated[tuple[Name, ...], Meta(min_length=1)]
