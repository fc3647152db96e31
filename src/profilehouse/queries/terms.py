"""What a search term or a path means in this warehouse."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from profilehouse.transforms.skills.evidence import literal_pattern, path_pattern
from profilehouse.transforms.skills.vocabulary import Vocabulary, load_vocabulary
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.format import read_settings

_BETWEEN_WORDS = r"[-_ /.]"
_BETWEEN_INNER_WORDS = re.compile(rf"(?<=\w){_BETWEEN_WORDS}+(?=\w)")
_PLURAL = re.compile(r"(?<=[a-z]{2}[a-hj-rtv-z])s$")


class Term(NamedTuple):
    label: str  # The canonical name of a skill, and any other term as it was typed.
    skill: str
    is_skill: bool  # Somebody in the warehouse has it.
    pattern: str | None  # A regular expression for paths and subjects, if they are searched.
    starts: list[str]  # Every match holds one of these, in lower case.


class Place(NamedTuple):
    """Files in the code, by where they are now or were last."""

    typed: str
    path_ids: list[int]


def resolve_terms(connection: Connection, typed: Iterable[str]) -> list[Term]:
    """Under the words that the warehouse was built with, each term once."""
    vocabulary = load_vocabulary(read_settings(connection).get("words", ""))
    known = set(column_of(connection, "select canonical_skill from dim_skill"))
    by_singular = {_singular(skill): skill for skill in sorted(known)}
    terms: dict[str, Term] = {}
    for text in typed:
        skill = vocabulary.canonical(text)
        if skill not in known:
            skill = by_singular.get(_singular(skill), skill)
        label = skill if skill in known or skill.lower() != text.lower() else text
        key = skill if skill in known else _singular(skill)
        if key not in terms:
            terms[key] = Term(label, skill, skill in known, *_text_pattern(vocabulary, text))
    return list(terms.values())


def _singular(name: str) -> str:
    return _PLURAL.sub("", name.lower())


def _text_pattern(vocabulary: Vocabulary, text: str) -> tuple[str | None, list[str]]:
    """Matches the text or its canonical name as whole words, in the singular or the plural."""
    skill = vocabulary.canonical(text)
    is_language = vocabulary.is_language(skill)
    # Go, C and R are too short to be told from other words.
    names = {_singular(name) for name in (text, skill) if len(name) > 2 or not is_language}
    split = [_BETWEEN_INNER_WORDS.split(name) for name in sorted(names)]
    patterns = (_whole_words(words, in_camel_case=not is_language) for words in split)
    return "|".join(patterns) or None, [words[0] for words in split]


def _whole_words(words: list[str], *, in_camel_case: bool) -> str:
    first, rest = words[0][0], [words[0][1:], *words[1:]]
    tail = f"(?i:{f'{_BETWEEN_WORDS}?'.join(map(literal_pattern, rest))}(?:e?s)?)"
    start = f"(?:^|[^A-Za-z0-9])(?i:{literal_pattern(first)})"
    end = "$|[^A-Za-z0-9]" if words[-1][-1].isdigit() else "$|[^A-Za-z]"
    if in_camel_case:  # Parquet is a word of readParquetFile, but Java is none of JavaScript.
        start = f"(?:{start}|[a-z]{literal_pattern(first.upper())})"
        end += "|[A-Z][a-z]"
    return f"{start}{tail}(?:{end})"


def resolve_paths(
    connection: Connection, typed: Sequence[str], repo_ids: list[int] | None
) -> Place:
    ids = {key for one in typed for key in _files_at(connection, one, repo_ids)}
    return Place(" or ".join(typed), sorted(ids))


def _files_at(connection: Connection, typed: str, repo_ids: list[int] | None) -> list[int]:
    """A folder, file or glob from the top of a repository, or else from any folder."""
    query = """
        select path_id, is_at_head from dim_path
        where regexp_matches(lower(path), $1)
            and ($2::bigint[] is null or list_contains($2, repo_id))
    """
    path = top_relative(typed)
    matches = (
        connection.execute(query, [path_pattern(glob), repo_ids]).fetchall()
        for glob in (f"/{path or '**'}", path or "**")
    )
    # Files that are there now come before those that once had the name.
    rows = max(matches, key=lambda rows: (any(row[1] for row in rows), bool(rows)))
    ids = [row[0] for row in rows]
    moved = "select present_path_id from fact_change_outcome where path_id in (select unnest(?))"
    return ids if not ids or any(row[1] for row in rows) else column_of(connection, moved, ids)


def top_relative(typed: str) -> str:
    return "/".join(part for part in re.split(r"[/\\]", typed) if part not in ("", "."))
