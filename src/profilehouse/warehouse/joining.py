"""Joins groups of pages and identities from git into people.

It leaves the temporary tables `joined_groups`, `join_evidence`, `git_doubts` and `git_names`.
"""

from collections.abc import Iterable, Sequence

from profilehouse.transforms.people.accounts import Claim, join_accounts
from profilehouse.transforms.people.doubts import Doubt, doubts_of
from profilehouse.transforms.people.identity import Alias, Identity
from profilehouse.transforms.people.joining import Decision, People
from profilehouse.transforms.people.matching import Matcher
from profilehouse.transforms.people.usual_names import usual_names
from profilehouse.warehouse.bulk import put_ids, put_rows
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.scripts import script


def join_groups(draft: Connection, decisions: Sequence[Decision]) -> None:
    people = _as_decided(draft, decisions)
    for groups, evidence in draft.execute(script("identity/shared_addresses")).fetchall():
        people.join(groups, evidence)
    identities = _identities(draft, "git")
    aliases = map(Alias._make, draft.execute(script("identity/aliases")).fetchall())
    matcher = Matcher(identities, people, aliases)
    matcher.join_all()
    unsure = _join_accounts(draft, matcher)
    unjoined = _join_sources(draft, people)

    _put_joined(draft, people)
    rows = ((group, "; ".join(evidence)) for group, evidence in people.evidence.items())
    put_rows(draft, "join_evidence", rows, group_id="bigint", evidence="varchar")
    _put_doubts(draft, people, [*doubts_of(matcher), *unsure, *unjoined])
    types = {"person": "bigint", "name": "varchar", "is_bot": "boolean"}
    put_rows(draft, "git_names", usual_names(matcher), **types)


def _as_decided(draft: Connection, decisions: Sequence[Decision]) -> People:
    put_ids(draft, "decided", {c for each in decisions for c in (*each.some, *each.others)})
    query = """
        select capture_id, coalesce(group_id, capture_id)
        from decided left join _parsed.groups using (capture_id)
    """
    group_of = dict(draft.execute(query).fetchall())
    people = People()
    for kind, some, others in decisions:
        people.decide(Decision(kind, [group_of[c] for c in some], [group_of[c] for c in others]))
    return people


def _identities(draft: Connection, source: str) -> list[Identity]:
    query = (
        f"select {', '.join(Identity._fields)} from git_nodes where source = ? order by position"
    )
    return list(map(Identity._make, draft.execute(query, [source]).fetchall()))


def _join_accounts(draft: Connection, matcher: Matcher) -> list[Doubt]:
    """Gives the pairs that it leaves apart."""
    if not (accounts := _identities(draft, "forge")):
        return []
    claims = map(Claim._make, draft.execute(script("identity/account_claims")).fetchall())
    reviewers = set(column_of(draft, script("identity/reviewing_accounts")))
    doubts = join_accounts(matcher, accounts, claims, reviewers)
    matcher.identities = [*matcher.identities, *accounts]  # Their names can be the ones to show.
    return doubts


def _join_sources(draft: Connection, people: People) -> list[Doubt]:
    """Gives the pairs that it leaves apart."""
    _put_joined(draft, people)
    rows = draft.execute(script("identity/matches_across_sources")).fetchall()
    people.join_sources((git, pages) for git, pages, is_sure, *_ in rows if is_sure)
    return [
        Doubt(git, pages, "fits_two_people" if is_sure else "page_and_git", *names)
        for git, pages, is_sure, *names in rows
        if people.are_undecided(git, pages)
    ]


def _put_joined(draft: Connection, people: People) -> None:
    put_rows(draft, "joined_groups", people.joined().items(), group_id="bigint", person="bigint")


def _put_doubts(draft: Connection, people: People, doubts: Iterable[Doubt]) -> None:
    rows = ((people.of(one), people.of(other), *rest) for one, other, *rest in doubts)
    texts = dict.fromkeys(("reason", "name", "other_name"), "varchar")
    put_rows(draft, "git_doubts", rows, person="bigint", other_person="bigint", **texts)
