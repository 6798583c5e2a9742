"""The artifact registry."""

from barrowdeep.admin.control import AdminError
from barrowdeep.admin.lookup import named
from barrowdeep.admin.operations.characters import hand_over
from barrowdeep.admin.operations.dispatch import change, query
from barrowdeep.admin.operations.office import Json, Office, stamp
from barrowdeep.content.items import Artifact
from barrowdeep.rules.events import Fact
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.containers import Container
from barrowdeep.rules.player import Player
from barrowdeep.store import decrees
from barrowdeep.store.audit import Discrepancy, Site, artifact_problems, examine, unregistered
from barrowdeep.store.history import read_chapters, read_findings
from barrowdeep.world.world import World


def _registered(office: Office, typed: str) -> Artifact:
    artifact = named(office.world.content.artifacts, typed, "artifact")
    if artifact.many:
        raise AdminError(f"{artifact.name} exists in any number, and is not in the registry.")
    office.note_spelling(typed, artifact.id)
    return artifact


def _entry(world: World, artifact_id: str) -> Json:
    record = world.artifacts.records[artifact_id]
    floor = world.floors.with_serial(record.floor) if record.floor else None
    return {
        "id": artifact_id,
        "name": world.content.artifacts[artifact_id].name,
        "state": record.state,
        "holder": world.artifacts.holder_names.get(record.holder or 0),
        "floor": f"{floor.place.id}:{floor.depth}" if floor else None,
        "known": record.found_at is not None,
        "barred": artifact_id in world.artifacts.barred,
    }


def _origins(world: World, artifact_id: str) -> Json:
    artifact, dungeons = world.content.artifacts[artifact_id], world.content.dungeons.values()
    return {
        "base": artifact.base,
        "depth": artifact.depth,
        "prize_of": next((it.id for it in dungeons if it.artifact == artifact_id), None),
    }


@query
async def artifact_list(
    office: Office, holder: str | None = None, words: str = "", **exactly: object
) -> list[Json]:
    """`exactly` has the wanted value of any key, or None for any value."""
    if holder:
        exactly["holder"] = (await office.character(holder)).name
    entries = (_entry(office.world, each) for each in office.world.artifacts.records)
    return [
        entry
        for entry in entries
        if all(wanted in (None, entry[key]) for key, wanted in exactly.items())
        and words.casefold() in f"{entry['id']} {entry['name']}".casefold()
    ]


@query
async def artifact_export(office: Office) -> list[Json]:
    await office.keeper.saver.commit()
    findings = await office.database.run(read_findings)
    rows = []
    for each in office.world.artifacts.records:
        times, finder, at = findings.get(each, (0, None, None))
        last = {"times_found": times, "last_finder": finder, "last_found": stamp(at)}
        rows.append(_entry(office.world, each) | _origins(office.world, each) | last)
    return rows


@query
async def artifact_show(office: Office, artifact: str) -> Json:
    wanted = _registered(office, artifact)
    await office.keeper.saver.commit()
    history = [
        {"at": None} | chapter._asdict() | {"at": stamp(chapter.at)}
        for chapter in await office.database.run(read_chapters, wanted.id)
    ]
    about = _entry(office.world, wanted.id) | _origins(office.world, wanted.id)
    return about | {"description": wanted.description, "history": history}


@change
async def artifact_grant(office: Office, artifact: str, character: str) -> list[Json]:
    world, wanted = office.world, _registered(office, artifact)
    player = await office.character_to_help(character)
    entry = _entry(world, wanted.id)
    if entry["state"] != "pool":
        where = f"is held by {entry['holder']}" if entry["holder"] else f"lies on {entry['floor']}"
        raise AdminError(f"{wanted.name} {where}; release it first.")
    hand_over(player, making.artifact_item(world.content, world.rng, wanted))
    return [_entry(world, wanted.id)]


@change
async def artifact_release(office: Office, artifact: str) -> list[Json]:
    wanted = _registered(office, artifact)
    entry = _entry(office.world, wanted.id)
    office.noted["from"] = entry["holder"] or entry["floor"] or "pool"
    await office.keeper.release_artifact(wanted.id)
    # Even if it was free already, so that a release mends a row that the audit found wrong.
    office.world.journal.artifacts.add(wanted.id)
    return [_entry(office.world, wanted.id)]


async def _set_barred(office: Office, artifact: str, barred: bool) -> list[Json]:
    wanted, registry = _registered(office, artifact), office.world.artifacts
    await office.database.run(decrees.write_barred, wanted.id, barred)
    (registry.barred.add if barred else registry.barred.discard)(wanted.id)
    return [_entry(office.world, wanted.id)]


@change
async def artifact_bar(office: Office, artifact: str) -> list[Json]:
    return await _set_barred(office, artifact, True)


@change
async def artifact_unbar(office: Office, artifact: str) -> list[Json]:
    return await _set_barred(office, artifact, False)


@query
async def artifact_audit(office: Office) -> Json:
    await office.keeper.saver.commit()
    many = unregistered(office.world.content)
    return {"problems": await office.database.run(artifact_problems, many)}


@change
async def artifact_repair(office: Office) -> Json:
    world = office.world
    await office.keeper.saver.commit()
    findings = await office.database.run(examine, unregistered(world.content))
    repairs = []
    for artifact_id, wrong in findings.artifacts.items():
        if artifact_id in world.artifacts.records:
            # It can change hands while a holder is being read.
            while absent := _holders(world, artifact_id, wrong) - world.characters.keys():
                await office.keeper.character(absent.pop())
            repairs += _mend(world, world.content.artifacts[artifact_id], wrong)
    office.noted["repairs"] = repairs
    return {"repairs": repairs} | await artifact_audit(office)


def _suspects(world: World, artifact_id: str, wrong: Discrepancy) -> list[Site]:
    """Where it may be; first where the registry says."""
    record = world.artifacts.records[artifact_id]
    said = [(record.state, record.holder or record.floor or 0)] * (record.state != "pool")
    return list(dict.fromkeys([*said, *wrong.copies]))


def _holders(world: World, artifact_id: str, wrong: Discrepancy) -> set[int]:
    return {key for state, key in _suspects(world, artifact_id, wrong) if state == "held"}


def _containers(site: Player | Floor) -> list[Container]:
    return [*site.packs(), site.locker] if isinstance(site, Player) else site.containers()


def _place(site: Player | Floor) -> str:
    return f"with {site.name}" if isinstance(site, Player) else f"on {site.place.id}:{site.depth}"


def _mend(world: World, artifact: Artifact, wrong: Discrepancy) -> list[str]:
    """Keeps the registered copy; or else one that is held, by the oldest character."""
    registry, repairs = world.artifacts, []
    sites: list[Player | Floor] = [
        site
        for state, key in _suspects(world, artifact.id, wrong)
        if (site := world.characters[key] if state == "held" else world.floors.with_serial(key))
    ]
    copies = [
        (site, container, item)
        for site in sites
        for container in _containers(site)
        for item in container.items
        if item.artifact is artifact
    ]
    with registry.sweeping_strays():
        for site, container, item in copies[1:]:
            custody.destroy(item, container)
            repairs.append(f"destroyed a copy of {artifact.id} {_place(site)}")
            if isinstance(site, Floor):
                world.journal.floors[site] = None
            elif site.present:
                site.tell(Fact.ARTIFACT_LOST, text=artifact.name)
            else:
                site.lost_artifacts.append(artifact.name)
                site.touch()
    if not copies:
        registry.destroyed(artifact)
    elif not registry.is_at(artifact, copies[0][0]):
        registry.moved(artifact, copies[0][0])
    world.journal.artifacts.add(artifact.id)
    where = _place(copies[0][0]) if copies else "in the pool"
    return [*repairs, f"registered {artifact.id} {where}"]
