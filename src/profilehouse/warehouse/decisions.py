"""Users' decisions about people. They name captures, so they outlive any regrouping."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.times import now
from profilehouse.transforms.git.domains import organization_named
from profilehouse.transforms.people.hashes import address_key
from profilehouse.warehouse.connection import Connection, column_of, value_of


class Person(NamedTuple):
    contributor_id: int
    name: str
    capture_ids: list[int]  # Newest first.

    def __str__(self) -> str:
        return f"{self.name} ({self.contributor_id})"


def find_person(connection: Connection, contributor_id: int) -> Person:
    """An id that has been merged away still finds its person."""
    query = """
        select contributor_id, name, list(capture_id order by source desc, recency)
        from contributor_aliases inner join bridge_contributor_capture using (contributor_id)
        where alias_id = try_cast(? as bigint)
        group by all
    """
    if rows := connection.execute(query, [str(contributor_id)]).fetchall():
        return Person(*rows[0])
    raise ProfilehouseError(
        f"No contributor has the id {contributor_id}. Find ids with `profilehouse show NAME`."
    )


def merge(draft: Connection, contributor_id: int, other_id: int) -> str:
    one, other = find_person(draft, contributor_id), find_person(draft, other_id)
    if one == other:
        return f"{contributor_id} and {other_id} are one person already: {one}."
    number = _record(
        draft, "merge", one, other_contributor_id=other_id, other_capture_ids=other.capture_ids
    )
    return f"Decision {number}: {one} and {other} are one person."


def split(draft: Connection, contributor_id: int, capture_ids: Sequence[int]) -> str:
    person = find_person(draft, contributor_id)
    named = sorted(set(capture_ids))
    leaving = sorted({*named, *_replaced_by(draft, person, named)})
    staying = [capture for capture in person.capture_ids if capture not in leaving]
    if not named or not staying or not set(leaving) <= set(person.capture_ids):
        raise ProfilehouseError(
            f"Name some, but not all, of the captures of {person}: "
            f"{', '.join(map(str, person.capture_ids))}. The view `identities` describes them."
        )
    # Those who stay keep the id, unless they have an older one of their own to go back to.
    draft.execute(
        """
        update _kept.contributor_ids set capture_id = $1[1] where contributor_id = $2
        and not exists (from _kept.contributor_ids where list_contains($1, capture_id))
        """,
        [staying, person.contributor_id],
    )
    number = _record(draft, "split", person, capture_ids=leaving, other_capture_ids=staying)
    return f"Decision {number}: capture {', '.join(map(str, named))} is not {person}."


def _replaced_by(draft: Connection, person: Person, leaving: Sequence[int]) -> list[int]:
    """What older readings held of the same identities, which leaves with them."""
    query = """
        with own as (
            select capture_id, owned.is_current, list_contains($2, capture_id) as is_leaving,
                address_keys[1] as address, name, repo_key
            from _parsed.identities
            inner join bridge_contributor_capture as owned using (capture_id)
            where contributor_id = $1
        )
        select old.capture_id
        from own as old inner join own as new using (address)
        where not old.is_current and new.is_current
        group by old.capture_id
        having arg_max(
            new.is_leaving, (new.name = old.name, new.repo_key = old.repo_key, not new.is_leaving)
        )
    """
    return column_of(draft, query, person.contributor_id, list(leaving))


def captures_at(draft: Connection, contributor_id: int, address: str) -> list[int]:
    query = """
        select capture_id
        from _parsed.identities inner join bridge_contributor_capture using (capture_id)
        where contributor_id = ? and coalesce(address_key, address_keys[1]) = ?
    """
    if found := column_of(draft, query, contributor_id, address_key(address)):
        return found
    raise ProfilehouseError(f"{find_person(draft, contributor_id)} has no commits from {address}.")


def set_organization(draft: Connection, contributor_id: int, organization: str) -> str:
    person = find_person(draft, contributor_id)
    if not organization.strip():
        raise ProfilehouseError("The organization is empty. Give a domain, such as example.com.")
    if not (name := organization_named(organization)):
        return f'"{organization}" names no organization, so nothing is recorded for {person}.'
    number = _record(draft, "organization", person, organization=name)
    return f"Decision {number}: the organization of {person} is {name}."


def join_organizations(draft: Connection, typed: Sequence[str]) -> str:
    names = [name for name in map(organization_named, typed) if name]
    if len(names) < len(typed):
        raise ProfilehouseError("Give each as a domain, such as example.com, or a company's name.")
    number = record_decision(draft, "company", organization=names[0], other_organizations=names[1:])
    known = column_of(draft, "select lower(unnest(spellings)) from dim_organization")
    new = "".join(f" Nobody belongs to {name} yet." for name in names if name.lower() not in known)
    said = f"{', '.join(names[:-1])} and {names[-1]} are one" if names[1:] else f"{names[0]} is a"
    return f"Decision {number}: {said} company.{new}"


def mark(draft: Connection, contributor_id: int, kind: str, day: date | None) -> str:
    """`kind` is bot, human or left."""
    person = find_person(draft, contributor_id)
    if kind != "left":
        return f"Decision {_record(draft, kind, person)}: {person} is a {kind}."
    day = day or now().date()
    said = f"Decision {_record(draft, kind, person, left_on=day)}: {person} left on {day}."
    last_work = "select max(day) from fact_work where contributor_id = ? and day > ?"
    if since := value_of(draft, last_work, person.contributor_id, day):
        return f"{said} They have worked since, last on {since}, so they count as back."
    return said


def undo(draft: Connection, decision_id: int) -> str:
    query = """
        update _kept.decisions set undone_at = ?
        where decision_id = try_cast(? as integer) and undone_at is null returning kind
    """
    if kinds := column_of(draft, query, now(), str(decision_id)):
        return f"Decision {decision_id} ({kinds[0]}) is undone."
    raise ProfilehouseError(
        f"There is no decision {decision_id} to undo. The view `decisions` lists them."
    )


def record_decision(draft: Connection, kind: str, **columns: object) -> int:
    """Gives its number."""
    number: int = value_of(draft, "select coalesce(max(decision_id), 0) + 1 from _kept.decisions")
    row = {"decision_id": number, "kind": kind, "decided_at": now(), **columns}
    values = ", ".join(f"${column}" for column in row)
    draft.execute(f"insert into _kept.decisions ({', '.join(row)}) values ({values})", row)
    return number


def _record(draft: Connection, kind: str, person: Person, **columns: object) -> int:
    about = {"contributor_id": person.contributor_id, "capture_ids": person.capture_ids}
    return record_decision(draft, kind, **(about | columns))
