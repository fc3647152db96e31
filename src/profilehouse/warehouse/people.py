"""Works out who is who, and leaves each capture's contributor in the temporary table `owners`."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter

from profilehouse.cycles import without_cycle_collection
from profilehouse.transforms.people.bare_repos import lacking_a_repo, with_bare_repos
from profilehouse.transforms.people.evidence import Evidence
from profilehouse.transforms.people.grouping import (
    Grouping,
    extend_group,
    find_continuations,
    group_captures,
)
from profilehouse.transforms.people.joining import Decision, standing
from profilehouse.transforms.people.renaming import is_one_renamed
from profilehouse.warehouse.bulk import put_rows
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.joining import join_groups
from profilehouse.warehouse.kept import texts_of
from profilehouse.warehouse.scripts import script

_NAMES_AT_ONCE = 1_000  # Their pages' texts are held in memory.


@without_cycle_collection()
def identify_people(draft: Connection, *, compare_all: bool) -> None:
    """Only the names of the captures in `read_files` are compared again, unless `compare_all`."""
    decisions = standing(_decisions(draft))
    draft.execute(f"set variable compare_all = {compare_all}")
    _find_shared_urls(draft)
    draft.execute(script("identity/choose_compared"))
    _group_by_name(draft, decisions)
    draft.execute(script("identity/repositories"))
    draft.execute(script("identity/git_nodes"))
    join_groups(draft, decisions)
    draft.execute(script("identity/owners"))


def _decisions(draft: Connection) -> list[Decision]:
    query = """
        select kind, capture_ids, other_capture_ids from _kept.decisions
        where kind in ('merge', 'split') and undone_at is null
        order by decision_id
    """
    return [Decision(*row) for row in draft.execute(query).fetchall()]


def evidence_by_name(draft: Connection) -> Iterator[tuple[str, list[Evidence]]]:
    """The evidence of the pages in the temporary table `compared`."""
    cursor = draft.execute(script("identity/evidence"))
    rows = (row for chunk in iter(lambda: cursor.fetchmany(10_000), []) for row in chunk)
    for name, namesakes in groupby(rows, key=itemgetter(0)):
        yield name, [Evidence(*row[1:]) for row in namesakes]


def _find_shared_urls(draft: Connection) -> None:
    """Fills `_parsed.shared_urls` with the addresses of listings, which identify nobody."""
    draft.execute(script("identity/urls_of_several_names"))
    pages = {page.capture_id: (name, page) for name, own in evidence_by_name(draft) for page in own}
    rows = draft.execute("select url, capture_ids from several_names where is_compared").fetchall()
    renamed = [url for url, ids in rows if is_one_renamed([pages[capture] for capture in ids])]
    draft.execute("delete from _parsed.shared_urls where url in (select unnest(?))", [renamed])


def _with_bare_repos(draft: Connection) -> Iterator[tuple[str, list[Evidence]]]:
    """The evidence, with the repositories that pages name without their owner."""
    waiting = []
    for name, captures in evidence_by_name(draft):
        if unsure := lacking_a_repo(captures):
            waiting.append((name, captures, unsure))
        else:
            yield name, captures
    for start in range(0, len(waiting), _NAMES_AT_ONCE):
        chunk = waiting[start : start + _NAMES_AT_ONCE]
        texts = texts_of(draft, (capture for *_, unsure in chunk for capture in unsure))
        yield from ((name, with_bare_repos(captures, texts)) for name, captures, _ in chunk)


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
    for name, captures in _with_bare_repos(draft):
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
        yield from (group_in_full(captures) for _, captures in _with_bare_repos(draft))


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
