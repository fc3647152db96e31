"""Works out who is who, and leaves each capture's contributor in the temporary table `owners`."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter

from profilehouse.cycles import without_cycle_collection
from profilehouse.transforms.people.evidence import Evidence
from profilehouse.transforms.people.grouping import (
    Grouping,
    extend_group,
    find_continuations,
    group_captures,
)
from profilehouse.transforms.people.joining import Decision, People, standing
from profilehouse.warehouse.bulk import put_ids, put_rows
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.kept import texts_of
from profilehouse.warehouse.scripts import script


@without_cycle_collection()
def identify_people(draft: Connection, *, compare_all: bool) -> None:
    """Only the names of the captures in `read_files` are compared again, unless `compare_all`."""
    decisions = standing(_decisions(draft))
    draft.execute(f"set variable compare_all = {compare_all}")
    draft.execute(script("identity/choose_compared"))
    _group_by_name(draft, decisions)
    draft.execute(script("identity/git_readings"))
    _join_groups(draft, decisions)
    draft.execute(script("identity/owners"))


def _decisions(draft: Connection) -> list[Decision]:
    query = """
        select kind, capture_ids, other_capture_ids from _kept.decisions
        where kind != 'organization' and undone_at is null
        order by decision_id
    """
    return [Decision(*row) for row in draft.execute(query).fetchall()]


def evidence_by_name(draft: Connection) -> Iterator[tuple[str, list[Evidence]]]:
    """The evidence of the pages in the temporary table `compared`."""
    cursor = draft.execute(script("identity/evidence"))
    rows = (row for chunk in iter(lambda: cursor.fetchmany(10_000), []) for row in chunk)
    for name, namesakes in groupby(rows, key=itemgetter(0)):
        yield name, [Evidence(*row[1:]) for row in namesakes]


def _group_by_name(draft: Connection, decisions: list[Decision]) -> None:
    groups: list[tuple[int, int, bool, bool]] = []
    doubts = []
    for grouping, starts in _groupings(draft, decisions):
        groups += [
            (capture, group, capture in starts, capture in grouping.outgrown)
            for capture, group in grouping.group_of.items()
        ]
        doubts += grouping.doubts
    flags = {"is_start": "boolean", "is_outgrown": "boolean"}
    put_rows(draft, "new_groups", groups, capture_id="bigint", group_id="bigint", **flags)
    put_rows(draft, "new_doubts", doubts, capture_id="bigint", other="bigint", reason="varchar")
    draft.execute(script("identity/store_groups"))


def _groupings(
    draft: Connection, decisions: list[Decision]
) -> Iterator[tuple[Grouping, Collection[int]]]:
    """Each name's grouping and starts: at once where a few pages settle it, else from them all."""
    query = "select distinct name_key, group_id from touched where is_left_out"
    only_group = dict(draft.execute(query).fetchall())
    new = set(column_of(draft, "select capture_id from touched where group_id is null"))
    group_in_full = _FullGrouping(draft, decisions)
    unsettled = []
    for name, captures in evidence_by_name(draft):
        if name not in only_group:
            yield group_in_full(captures)
        elif grouping := extend_group(captures, new, only_group[name]):
            yield grouping, ()
        else:
            unsettled.append(name)
    if unsettled:
        put_rows(draft, "unsettled", zip(unsettled), name_key="varchar")
        draft.execute("""
            create or replace temp table compared as
            select capture_id from touched semi join unsettled using (name_key)
        """)
        group_in_full = _FullGrouping(draft, decisions)
        yield from (group_in_full(captures) for _, captures in evidence_by_name(draft))


class _FullGrouping:
    def __init__(self, draft: Connection, decisions: list[Decision]) -> None:
        self._continuations = _continuations(draft)
        self._splits_of = defaultdict(list)
        for kind, some, others in decisions:
            for capture in some if kind == "split" else ():
                self._splits_of[capture].append((frozenset(some), frozenset(others)))

    def __call__(self, captures: list[Evidence]) -> tuple[Grouping, Collection[int]]:
        ids = [capture.capture_id for capture in captures]
        starts = {one: self._continuations[one] for one in ids if one in self._continuations}
        splits = {split for one in ids for split in self._splits_of.get(one, ())}
        return group_captures(captures, starts, list(splits)), starts


def _continuations(draft: Connection) -> dict[int, list[int]]:
    """Only pages that open alike can start each other, so only their texts are fetched."""
    query = """
        select list(capture_id) from _parsed.contributors semi join compared using (capture_id)
        group by name_key, opening_key having count(*) > 1
    """
    alike = column_of(draft, query)
    texts = texts_of(draft, (capture for ids in alike for capture in ids)) if alike else {}
    continuations: dict[int, list[int]] = {}
    for ids in alike:
        continuations |= find_continuations({capture: _body(texts[capture]) for capture in ids})
    return continuations


def _body(text: str) -> str:
    """One copy may have a title or an address above it."""
    return text[max(text.find("PROFILE"), 0) :]


def _join_groups(draft: Connection, decisions: list[Decision]) -> None:
    put_ids(
        draft, "decided", {c for decision in decisions for c in (*decision.some, *decision.others)}
    )
    query = """
        select capture_id, coalesce(group_id, capture_id)
        from decided left join _parsed.groups using (capture_id)
    """
    group_of = dict(draft.execute(query).fetchall())
    people = People()
    for kind, some, others in decisions:
        people.decide(Decision(kind, [group_of[c] for c in some], [group_of[c] for c in others]))
    for groups in column_of(draft, script("identity/shared_addresses")):
        people.join(groups)
    people.join_sources(draft.execute(script("identity/matches_across_sources")).fetchall())
    put_rows(draft, "joined_groups", people.joined().items(), group_id="bigint", person="bigint")
