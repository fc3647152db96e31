"""What happened in a period, beside the period before."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from profilehouse.queries import digest_sql
from profilehouse.queries.digest_records import Digest
from profilehouse.queries.digest_scope import DigestScope, scope_of
from profilehouse.queries.pieces import Piece, few_quoted, pieces_among
from profilehouse.queries.sections import Record
from profilehouse.queries.within import closed, newest_day, within
from profilehouse.spans import Span, month_before
from profilehouse.times import now
from profilehouse.warehouse.connection import Connection, records_of, value_of

_MOST_BUILT, _MOST_FIXED, _MOST_OF_A_PERSON = 8, 5, 2
_LEAST_SHARE = 0.2  # Of the weightiest piece.


def digest(
    connection: Connection,
    span: Span | None = None,
    repos: Sequence[str] = (),
    teams: Sequence[str] = (),
    orgs: Sequence[str] = (),
) -> Digest:
    """`repos` can be patterns, such as acme/*. Teams and organizations are those of the time."""
    scope = scope_of(connection, repos, teams, orgs)
    span, known_until = closed(connection, span or last_whole_month(connection))

    def rows(query: str, days: Span = span) -> list[Record]:
        return records_of(connection, _filled(query, scope, days))

    def figures(days: Span) -> Record:
        return rows(digest_sql.FIGURES, days)[0] | next(iter(rows(digest_sql.REQUESTS, days)), {})

    pieces = pieces_among(connection, _filled("from commits where {now}", scope, span))
    lists = {name: rows(query) for name, query in digest_sql.LISTS.items()}
    if scope.teams or scope.organizations:  # A share of some people's work is no risk to a project.
        lists["duty_risks"] = []
    partial = f"""
        select exists (
            from dim_repo left join fact_forge_reading using (repo_id)
            left join fact_repo_reading using (repo_id)
            where {scope.in_repos} and not (has_whole_history and is_forge_complete)
        )
    """
    parts = {
        "span": span,
        "earlier_span": span.before,
        "known_until": known_until,
        "repos": [row["repo"] for row in lists["places"]],
        "patterns": repos,
        "groups": [*scope.teams, *scope.organizations],
        "is_partial": value_of(connection, partial),
        "figures": figures(span),
        "earlier": span.before and figures(span.before),
        "built": few_quoted(_varied(pieces, is_fix=False), 3)[:_MOST_BUILT],
        "fixed": few_quoted(_varied(pieces, is_fix=True), 1)[:_MOST_FIXED],
    }
    return Digest.model_validate(lists | parts)


def last_whole_month(connection: Connection) -> Span:
    """Last month, unless all the work is older: then the last month that it fills."""
    span = month_before(now().date())
    newest = newest_day(connection) or date.max
    return month_before(newest + timedelta(days=1)) if newest < span.since else span


def _filled(query: str, scope: DigestScope, span: Span) -> str:
    return (digest_sql.WORK + query).format(
        now=f"({within(span)})",
        earlier=f"({within(span.before)})" if span.before else "false",
        in_repos=scope.in_repos,
        has_commit=scope.has("own.credited_id", "coalesce(own.day, own.month)"),
        has_duty=scope.has("own.contributor_id", "own.day"),
        has_request=scope.has("own.contributor_id", "own.opened_at::date"),
    )


def _varied(pieces: list[Piece], *, is_fix: bool) -> Iterator[Piece]:
    """The weightiest, but with everybody's first few before anybody's next."""
    seen: Counter[int | None] = Counter()
    later = []
    of_kind = [piece for piece in pieces if piece.is_fix == is_fix]
    for piece in (one for one in of_kind if one.weight >= _LEAST_SHARE * of_kind[0].weight):
        seen[piece.contributor_id] += 1
        if seen[piece.contributor_id] <= _MOST_OF_A_PERSON:
            yield piece
        else:
            later.append(piece)
    yield from later
