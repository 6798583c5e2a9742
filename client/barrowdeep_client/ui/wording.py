"""Phrases that several screens share."""

from barrowdeep_protocol.replies import CharacterEntry


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def pounds(tenths: int) -> str:
    return f"{tenths // 10}.{tenths % 10} lb"


def sentence_case(words: str) -> str:
    return words[:1].upper() + words[1:]


def slot_name(slot: str) -> str:
    return slot.replace("_", " ")


def calling(character: CharacterEntry) -> str:
    return f"level {character.level} {character.race} {character.class_}"


def whereabouts(character: CharacterEntry) -> str:
    return f"{character.place}, depth {character.depth}" if character.depth else character.place
