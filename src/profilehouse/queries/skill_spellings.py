"""What else each skill is called."""

from collections import defaultdict

from profilehouse.transforms.skills.canonical import LANGUAGE_USES
from profilehouse.transforms.skills.vocabulary import load_vocabulary
from profilehouse.transforms.skills.word_lists import read_table
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.format import read_settings


def skill_spellings(connection: Connection, words: list[str]) -> dict[str, list[str]]:
    """Other names: as people wrote them, as `experts` accepts them, and among `words`."""
    vocabulary = load_vocabulary(read_settings(connection).get("words", ""))
    tables = (vocabulary.synonyms, read_table("synonyms")["spellings"])
    names = [name for table in tables for key, others in table.items() for name in (key, *others)]
    names += [f"{name} {use}" for name in vocabulary.common_languages for use in LANGUAGE_USES]
    pairs = connection.execute("select distinct skill, canonical_skill from skills").fetchall()
    found: defaultdict[str, set[str]] = defaultdict(set)
    for name, skill in (*pairs, *((name, vocabulary.canonical(name)) for name in names + words)):
        if name.lower() != skill.lower():
            found[skill].add(name.lower())
    return {skill: sorted(others) for skill, others in found.items()}


def common_languages(connection: Connection) -> list[str]:
    """Also those that nobody in the warehouse has."""
    return load_vocabulary(read_settings(connection).get("words", "")).common_languages
