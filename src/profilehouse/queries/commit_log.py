"""Every commit with what can be said of it, so that a statement can be traced to its commits."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import chain, groupby
from typing import NamedTuple

from pydantic import BaseModel

from profilehouse.queries.sections import chosen_ids
from profilehouse.warehouse.connection import Connection, records_of


class LoggedCommit(NamedTuple):
    """A tuple, because there can be millions."""

    sha: str | None
    day: str | None  # 2024-03-09, or 2024-03 if only the month is known.
    subject: str | None
    credited_id: int | None
    author_id: int | None
    is_counted: bool
    organization: str | None
    ai_tool: str | None
    request: int | None  # The pull request whose merge brought it.
    folders: list[str]  # Where it counts as work, by `fact_evidence`.
    skills: list[str]
    terms: list[str]  # Those of the search for which it is evidence.
    coauthor_ids: list[int]
    reviewer_ids: list[int]
    merger_ids: list[int]
    sentences: list[str]  # The keys of those that rest on it.


class CitingSentence(NamedTuple):
    sentence: str
    key: str
    commits: int


class Worker(BaseModel):
    contributor_id: int
    name: str
    is_bot: bool
    repo_ids: list[int]


_KEY = "concat_ws('.', contributor_id, strftime(month, '%Y-%m'), position)"
_COMMITS = f"""
    with citing as (
        select commit_id, list_sort(list(key)) as sentences
        from (
            select unnest(commit_ids) as commit_id, {_KEY} as key
            from fact_sentence where {{chosen}}
        )
        group by commit_id
    ),
    requests as (
        select commit_id, min(number) as request
        from (
            select repo_id, commit_id, sha as merge_sha from fact_commit
            union all
            select repo_id, commit_id, merge_sha
            from bridge_commit_person inner join fact_commit using (commit_id)
        )
        inner join fact_pull_request using (repo_id, merge_sha)
        where state = 'merged' group by commit_id
    ),
    folders as (
        select commit_id, list_sort(list_distinct(list(folder))) as folders
        from fact_evidence inner join dim_path using (path_id) group by commit_id
    ),
    skills as (
        select commit_id, list_sort(list_distinct(list(canonical_skill))) as skills
        from bridge_commit_skill inner join dim_skill using (skill_id) group by commit_id
    ),
    terms as (
        select commit_id, list_sort(list(label)) as terms
        from term_commits inner join fact_commit using (commit_id)
        where sha is null or commit_id in (select commit_id from folders) group by commit_id
    ),
    helpers as (
        select
            commit_id,
            list_sort(list(own.contributor_id) filter (role = 'coauthor')) as coauthors,
            list_sort(list(own.contributor_id) filter (role = 'reviewer')) as reviewers,
            list_sort(list(own.contributor_id) filter (role = 'merger')) as mergers
        from bridge_commit_person as own inner join fact_commit using (commit_id)
        where own.contributor_id is distinct from credited_id
        group by commit_id
    )
    select
        repo_id, sha, coalesce(day::varchar, strftime(month, '%Y-%m')), subject, credited_id,
        contributor_id, is_counted, organization,
        case when ai_role is not null then coalesce(ai_tool, 'Unnamed tool') end, request,
        coalesce(folders, []), coalesce(skills, []), coalesce(terms, []),
        coalesce(coauthors, []), coalesce(reviewers, []), coalesce(mergers, []),
        coalesce(sentences, [])
    from fact_commit
    left join dim_organization using (organization_id)
    left join folders using (commit_id)
    left join skills using (commit_id)
    left join terms using (commit_id)
    left join helpers using (commit_id)
    left join requests using (commit_id)
    left join citing using (commit_id)
    where {{credited}}
    order by repo_id, coalesce(day, month) desc nulls last, authored_at desc, commit_id
"""
_WORKERS = """
    select contributor_id, name, is_bot, list_sort(list_distinct(list(repo_id))) as repo_ids
    from (from fact_work union all by name select repo_id, contributor_id from fact_release)
    inner join dim_contributor using (contributor_id)
    group by all order by contributor_id
"""


def commit_logs(
    connection: Connection, people: set[int] | None
) -> Iterator[tuple[int, list[LoggedCommit]]]:
    """Those credited to the people, or all: by repository, the newest first.

    The terms are those of the last `find_commits`. The connection is busy until the end.
    """
    chosen, credited = (
        chosen_ids(key, people) if people else "true" for key in ("contributor_id", "credited_id")
    )
    cursor = connection.execute(_COMMITS.format(chosen=chosen, credited=credited))
    rows = chain.from_iterable(iter(lambda: cursor.fetchmany(10_000), []))
    for repo_id, own in groupby(rows, key=lambda row: row[0]):
        yield repo_id, [LoggedCommit._make(row[1:]) for row in own]


def citing_sentences(connection: Connection) -> dict[int, dict[date | None, list[CitingSentence]]]:
    """By person, and by the narrative's month or None for the summary, as the rules wrote them."""
    query = f"""
        select contributor_id, month, sentence, {_KEY}, len(commit_ids)
        from fact_sentence semi join dim_contributor using (contributor_id) order by position
    """
    found: dict[int, dict[date | None, list[CitingSentence]]] = defaultdict(dict)
    for person, month, *row in connection.execute(query).fetchall():
        found[person].setdefault(month, []).append(CitingSentence(*row))
    return found


def workers(connection: Connection) -> list[Worker]:
    """Everybody with a part in a commit."""
    return [Worker(**row) for row in records_of(connection, _WORKERS)]
