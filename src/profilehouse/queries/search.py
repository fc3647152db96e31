"""Finds people by id, name, login or e-mail address, and near misses for any word."""

import re
import unicodedata
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.transforms.people.hashes import address_key, word_key
from profilehouse.warehouse.connection import Connection, column_of, open_read_only

MOST_SUGGESTIONS = 5

_ID = re.compile(r"[0-9]{1,18}")
_ADDRESS = re.compile(r"(?:mailto:|.*<)?([^\s<>]+@[^\s<>]+)>?")
_NO_REPLY = re.compile(r"(?:\d+\+)?(.+)@users\.noreply\..+")
_MOST_CANDIDATES = 20
_OTHER_NAMES = """
    select distinct contributor_id, identity_name from identities where identity_name != name
"""
_LEAST_SIMILARITY = 0.85
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode holds these to be letters of their own, but people type them without the stroke.
_PLAIN = str.maketrans(
    dict(zip("øłđðħı’", "olddhi'", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def open_for_answers(warehouse: Path, view: str) -> Connection:
    connection = open_read_only(warehouse)
    if not column_of(connection, "select 1 from duckdb_views() where view_name = ?", view):
        connection.close()
        raise ProfilehouseError(f"{warehouse} has no view {view}. Run `profilehouse rebuild`.")
    return connection


def plain(text: str) -> str:
    """Without case, accents or extra spaces."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)
    return " ".join(text.lower().split())


def find_one(connection: Connection, typed: str) -> int:
    """The one person meant by an id, a name, a login or an address. Anything else is an error."""
    found = find_people(connection, typed)
    if len(found) == 1:
        return found[0]
    if found:
        raise ProfilehouseError(
            f'{len(found):,} people match "{typed}":\n{_candidates(connection, found)}\n'
            "Give the id of the one that you mean."
        )
    if _ID.fullmatch(typed.strip()):
        raise ProfilehouseError(
            f"No contributor has the id {typed}. Find ids with `profilehouse show NAME`."
        )
    near = near_names(connection, typed)
    hint = f"Nearest: {', '.join(near)}." if near else "The view `identities` lists everybody."
    raise ProfilehouseError(f'Nobody matches "{typed}". {hint}')


def _candidates(connection: Connection, ids: list[int]) -> str:
    query = f"""
        select format('  {{}}  {{}}, commits: {{:,}}', contributor_id, name, commits)
            || coalesce(', in ' || array_to_string(list_sort(repos)[:3], ', '), '')
        from dim_contributor
        left join (
            select contributor_id, list(repo) as repos from contributor_repos group by all
        ) using (contributor_id)
        where contributor_id in (select unnest(?))
        order by commits desc, contributor_id limit {_MOST_CANDIDATES}
    """
    lines = column_of(connection, query, ids)
    more = len(ids) - len(lines)
    return "\n".join(lines + [f"  and {more:,} more"] * (more > 0))


def find_people(connection: Connection, typed: str) -> list[int]:
    """Whoever has that id or address, else that name or login, else all of its words in a name."""
    wanted = plain(typed)
    is_id = _ID.fullmatch(wanted)
    query = "select contributor_id from contributor_aliases where alias_id = ?"
    if is_id and (found := column_of(connection, query, int(wanted))):
        return found
    if (address := address_in(typed)) and (found := _at_address(connection, address)):
        return found
    shown = _names(connection, "select contributor_id, name from dim_contributor")
    found = [key for key, name in shown if name == wanted]
    if found := sorted({*found, *_with_login(connection, wanted)}):
        return found
    others = _names(connection, _OTHER_NAMES)
    found = sorted({key for key, name in others if name == wanted})
    # A stale id must not find somebody who has those digits in their handle.
    if found or is_id or address or not wanted:
        return found
    # Most people's mailbox is their login too.
    return _holding(dict(shown), wanted.split()) or _of_identities(
        connection, "handle_key", word_key(wanted)
    )


def address_in(typed: str) -> str | None:
    match = _ADDRESS.fullmatch(typed.strip())
    return match[1].lower() if match else None


def _names(connection: Connection, query: str) -> list[tuple[int, str]]:
    return [(key, plain(name)) for key, name in connection.execute(query).fetchall()]


def _with_login(connection: Connection, wanted: str) -> list[int]:
    login = match[1] if (match := _NO_REPLY.fullmatch(wanted)) else wanted.removeprefix("@")
    return _of_identities(connection, "login", login)


def _at_address(connection: Connection, address: str) -> list[int]:
    query = """
        select contributor_id
        from _parsed.identities inner join bridge_contributor_capture using (capture_id)
        where list_contains(address_keys, ?)
    """
    key = address_key(address)
    found = column_of(connection, query, key) + _of_identities(connection, "address_key", key)
    return sorted(set(found))


def _of_identities(connection: Connection, column: str, value: str) -> list[int]:
    """It also finds an address with which somebody only signs or commits."""
    query = f"""
        select contributor_id
        from _parsed.identities inner join bridge_contributor_capture using (capture_id)
        where {column} = $1
        union
        select contributor_id
        from _parsed.identities inner join _parsed.identity_owners using (repo_key, identity_key)
        where {column} = $1 and is_present
    """
    return column_of(connection, query, value)


def _holding(names: dict[int, str], words: list[str]) -> list[int]:
    """Whole words come first, so that Ana is not lost among the Dianas."""
    in_part = {key: name for key, name in names.items() if all(word in name for word in words)}
    return [key for key, name in in_part.items() if set(words) <= set(name.split())] or [*in_part]


def near_names(connection: Connection, name: str) -> list[str]:
    return nearest(connection, name, "select name from dim_contributor where not is_bot")


def nearest(connection: Connection, typed: str, choices: str) -> list[str]:
    """The values of the query `choices` that are most like `typed`, as a whole or in one word."""
    query = f"""
        with choices as (
            select distinct choice, lower(strip_accents(choice)) as plain
            from ({choices}) as given (choice)
        )
        select choice from choices
        where greatest(
            jaro_winkler_similarity(plain, $1),
            list_max([
                jaro_winkler_similarity(word, $1) for word in regexp_split_to_array(plain, '[ /.-]')
            ])
        ) >= {_LEAST_SIMILARITY} or (length($1) > 3 and contains(plain, $1))
        order by jaro_winkler_similarity(plain, $1) desc, choice
        limit {MOST_SUGGESTIONS}
    """
    return column_of(connection, query, plain(typed)[:200])
