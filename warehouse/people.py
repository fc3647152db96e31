"""Works out who is who, and leaves each capture's contributor in the temporary table `owners`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from profilehouse.transforms.people.evidence import Evidence
from profilehouse.transforms.people.grouping import find_continuations, group_captures
from profilehouse.transforms.people.joining import Decision, People, standing
from profilehouse.warehouse.bulk import put_ids, put_rows
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.kept import texts_of
from profilehouse.warehouse.scripts import script


def identify_people(draft: Connection, *, compare_all: bool) -> None:
    """Only the names of the captures in `read_files` are compared again, unless `compare_all`."""
    decisions = standing(_decisions(draft))
    draft.execute(f"set variable compare_all = {compare_all}")
    draft.execute(script("people/choose_compared"))
    _group_by_name(draft, decisions)
    draft.execute(script("people/git_readings"))
    _join_groups(draft, decisions)
    draft.execute(script("people/owners"))


def _decisions(draft: Connection) -> list[Decision]:
    query = """
        select kind, capture_ids, other_capture_ids from _kept.decisions
        where kind != 'organization' and undone_at is null
        order by decision_id
    """
    return [Decision(*row) for row in draft.execute(query).fetchall()]


def evidence_by_name(draft: Connection) -> Iterator[list[Evidence]]:
    """The evidence of the pages in the temporary table `compared`."""
    cursor = draft.execute(script("people/evidence"))
    rows = (row for chunk in iter(lambda: cursor.fetchmany(10_000), []) for row in chunk)
    for _, namesakes in groupby(rows, key=itemgetter(0)):
        yield [Evidence(*row[1:]) for row in namesakes]


def _group_by_name(draft: Connection, decisions: list[Decision]) -> None:
    continuations = _continuations(draft)
    splits_of = defaultdict(list)
    for decision in decisions:
        if decision.kind == "split":
            for capture in decision.some:
                splits_of[capture].append((frozenset(decision.some), frozenset(decision.others)))

    groups, doubts = [], []
    for captures in evidence_by_name(draft):
        ids = [capture.capture_id for capture in captures]
        starts = {capture: continuations[capture] for capture in ids if capture in continuations}
        splits = {split for capture in ids for split in splits_of.get(capture, ())}
        grouping = group_captures(captures, starts, list(splits))
        groups += [(*pair, pair[0] in starts) for pair in grouping.group_of.items()]
        doubts += grouping.doubts
    put_rows(draft, "new_groups", groups, capture_id="bigint", group_id="bigint", start="boolean")
    put_rows(draft, "new_doubts", doubts, capture_id="bigint", other="bigint", reason="varchar")
    draft.execute("insert into _parsed.groups from new_groups")
    draft.execute("insert into _parsed.doubts from new_doubts")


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
    for groups in column_of(draft, script("people/shared_addresses")):
        people.join(groups)
    people.join_sources(draft.execute(script("people/matches_across_sources")).fetchall())
    put_rows(draft, "joined_groups", people.joined().items(), group_id="bigint", person="bigint")
