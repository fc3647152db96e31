"""The pieces of work among some commits, and the themes that they fall under."""

from collections.abc import Iterable

from pydantic import BaseModel

from profilehouse.warehouse.connection import Connection, records_of


class Piece(BaseModel):
    """A person's related commits, told by the weightiest."""

    sentence: str  # Such as: Added a dial. A title that cannot be retold is quoted.
    repo: str
    contributor_id: int | None
    name: str | None
    is_fix: bool
    is_by_agent: bool
    theme: str | None
    weight: int
    shas: list[str]


# Of the topics that a commit shows, the one that it shows most, or that most sets its author apart.
# Without any, it is the kind of work or the folder.
THEMES = """
    topics as (
        select commit_id, arg_min(canonical_skill, (-shown.weight, rank, canonical_skill)) as topic
        from chosen
        inner join bridge_commit_skill as shown using (commit_id)
        inner join fact_contributor_skill as own
            on own.contributor_id = chosen.credited_id
            and own.repo_id = chosen.repo_id and own.skill_id = shown.skill_id
        inner join dim_skill on shown.skill_id = dim_skill.skill_id
        where category = 'topic' and rank is not null
        group by commit_id
    ),
    themes as (
        select commit_id, case work
            when 'docs' then 'Documentation' when 'tests' then 'Tests' when 'build' then 'The build'
            when 'dependencies' then 'Dependencies' when 'release' then 'Releases'
            else coalesce(topic, area)
        end as theme
        from chosen
        inner join fact_commit_story using (commit_id)
        left join topics using (commit_id)
        where theme is not null
    )
"""
_AROUND_TITLE = r"^(?:\[[^\]]*\] ?|\S+: )+| ?\(#\d+\)|\.$"
_UNFIT_TO_QUOTE = (
    r"(?i)^(?:for|to|of|in|and) |"
    r"\b(?:wip|i|my|we|stuff|oops|typos?|review|comments|merge|[0-9a-f]{7,40})\b"
)
_PIECES = f"""
    with chosen as ({{chosen}}), {THEMES},
    worded as (
        select *, regexp_replace(subject, '{_AROUND_TITLE}', '', 'g') as title, coalesce(
            upper(clause[1]) || clause[2:] || '.',
            case
                when work in ('feature', 'fix', 'performance') and reverted_by is null
                    and title like '% % %' and not regexp_matches(title, '{_UNFIT_TO_QUOTE}')
                then '“' || title || '”.'
            end
        ) as sentence
        from chosen
        inner join fact_commit_story using (commit_id, repo_id)
        left join themes using (commit_id)
    ),
    pieces as (
        select
            repo_id, credited_id, piece_id, sum(weight) as all_weight,
            coalesce(list(sha order by weight desc, sha) filter (sha is not null), []) as shas,
            arg_max(
                struct_pack(sentence, weight, theme, is_fix, author_id := contributor_id),
                (weight, commit_id)
            ) filter (sentence is not null) as main
        from worded
        group by all having main is not null
    )
    select
        main.sentence as sentence, repo, contributor_id, name, main.is_fix,
        main.author_id is distinct from credited_id as is_by_agent,
        main.theme, shas, main.weight + least(all_weight, 3 * main.weight) as weight
    from pieces
    inner join dim_repo using (repo_id)
    left join dim_contributor on credited_id = contributor_id
    qualify row_number() over (partition by sentence order by weight desc, piece_id) = 1
    order by weight desc, piece_id limit 2000
"""


def few_quoted(pieces: Iterable[Piece], first: int) -> list[Piece]:
    """A title as its author wrote it is worth showing only among the `first` few."""
    return [one for place, one in enumerate(pieces) if place < first or one.sentence[0] != "“"]


def pieces_among(connection: Connection, commits: str) -> list[Piece]:
    """The weightiest first. `commits` is a query for rows of `fact_commit`."""
    return [Piece(**row) for row in records_of(connection, _PIECES.replace("{chosen}", commits))]
