"""The sentences of a person's summary and narratives, with the commits behind each."""

from datetime import date

from pydantic import BaseModel

from profilehouse.warehouse.connection import Connection, records_of

_CITED = 10


class CitedCommit(BaseModel):
    repo: str
    sha: str | None
    day: date | None
    subject: str | None


class Sentence(BaseModel):
    """As the rules wrote it. The view `sentence_commits` has all of its commits."""

    month: date | None  # None for the summary.
    kind: str
    sentence: str
    evidence_commits: int
    commits: list[CitedCommit]  # The weightiest few.


_SENTENCES = f"""
    select
        cited.month, cited.kind, cited.sentence, count(commit_id) as evidence_commits,
        coalesce(
            list(struct_pack(repo, sha, day, subject) order by weight desc, commit_id)
            filter (commit_id is not null),
            []
        )[:{_CITED}] as commits
    from fact_sentence as cited
    left join (
        from sentence_commits inner join fact_commit_story using (commit_id, repo_id)
        where contributor_id = $1
    ) as shown on cited.month is not distinct from shown.month and cited.position = shown.position
    where cited.contributor_id = $1
    group by cited.month, cited.position, cited.kind, cited.sentence
    order by cited.month desc nulls first, cited.position
"""


def sentences_of(connection: Connection, contributor_id: int) -> list[Sentence]:
    return [Sentence(**row) for row in records_of(connection, _SENTENCES, contributor_id)]
