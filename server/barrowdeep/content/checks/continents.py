"""Checking continents, and the fields of other entries that only they give a meaning."""

from barrowdeep.content.checks.checker import Checker
from barrowdeep.content.continents import Continent
from barrowdeep.content.places import Terrain
from barrowdeep.content.vocabulary import MAIN_LAND

_MOST_POINTS = 100


def check_continents(checker: Checker) -> None:
    content = checker.content
    for continent in checker.each("continent", content.continents):
        _continent(checker, continent)
    for race in checker.each("race", content.races):
        _native(checker, race.land, "heritage", race.heritage)
        callings = (content.classes[name] for name in race.classes if name in content.classes)
        checker.require(
            all(it.land == race.land for it in callings), "classes", "must be of its own land"
        )
        for field in ("bonus_points", "picks") if race.heritage else ():
            dice = getattr(race.heritage, field)
            checker.at_most(f"heritage.{field}", dice, _MOST_POINTS)
            checker.require(dice.bounds()[0] >= 0, f"heritage.{field}", "cannot be negative")
    for class_ in checker.each("class", content.classes):
        _native(checker, class_.land, "profession", class_.profession)
    for spell in checker.each("spell", content.spells):
        checker.require(bool(spell.book) != bool(spell.school), "book", "give a book or a school")
    for kind in checker.each("item", content.items):
        if kind.launcher:
            checker.refers("launcher.quiver", content.items, kind.launcher.quiver)
            checker.effects("launcher.on_hit", kind.launcher.on_hit)
    for artifact in checker.each("artifact", content.artifacts):
        checker.refers("users", content.classes, *artifact.users)
    for terrain in checker.each("terrain", content.terrain):
        _terrain(checker, terrain)


def _native(checker: Checker, land: str, field: str, part: object) -> None:
    checker.refers("land", {MAIN_LAND, *checker.content.continents}, land)
    checker.require(
        bool(part) == (land != MAIN_LAND), field, "is needed on a continent, and only there"
    )


def _continent(checker: Checker, continent: Continent) -> None:
    content = checker.content
    checker.require(continent.id != MAIN_LAND, "", "the main land is no continent")
    checker.refers("start_town", content.towns, continent.start_town)
    if town := content.towns.get(continent.start_town):
        checker.require(town.land == continent.id, "start_town", "must be of this land")
    checker.require(continent.starting_gold.bounds()[0] >= 0, "starting_gold", "cannot be negative")
    for name, places in continent.formations.items():
        checker.require(
            len(set(places)) == len(places) == continent.companions + 1,
            f"formations.{name}",
            f"needs {continent.companions + 1} different positions",
        )
    if quest := continent.quest:
        guarded = {it.artifact for it in content.dungeons.values() if it.artifact_always}
        checker.refers("quest.relics", content.artifacts, *quest.relics)
        checker.require(
            guarded.issuperset(quest.relics), "quest.relics", "each needs a boss that always has it"
        )
        checker.refers("quest.villain", content.bosses, quest.villain)


def _terrain(checker: Checker, terrain: Terrain) -> None:
    content = checker.content
    checker.require(terrain.passable or not terrain.house, "passable", "a house must be")
    if passage := terrain.passage:
        checker.refers("passage.bearers", {*content.races, *content.classes}, *passage.bearers)
        checker.refers("passage.wearing", content.items, passage.wearing)
    if ambush := terrain.ambush:
        checker.refers("ambush.battlefield", content.dungeons, ambush.battlefield)
        if field := content.dungeons.get(ambush.battlefield):
            checker.require(
                {"battlefield", "private"} <= field.laws,
                "ambush.battlefield",
                "needs the laws battlefield and private",
            )
            drawn = any(fixed.depth == ambush.depth for fixed in field.fixed_floors)
            checker.require(drawn, "ambush.depth", "must be one of its fixed floors")
