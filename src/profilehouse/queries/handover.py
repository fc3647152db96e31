"""What is lost if some people leave, and who could take each part."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from pydantic import BaseModel

from profilehouse.queries.duties import KINDS, Duty, Kind, duties_in
from profilehouse.queries.sections import Record, chosen_ids, sections_by
from profilehouse.warehouse.connection import Connection, records_of


class Person(BaseModel):
    contributor_id: int
    name: str


class Successor(Person):
    why: str


class LostCode(BaseModel):
    """A folder that no other active person knows."""

    repo_id: int
    repo: str
    area: str
    lines: int
    own_lines_pct: float  # The share of the lines that those who leave wrote.
    recent_credited_commits: int  # By anybody, in the last 12 months.
    successor: Successor | None


class LostDuty(BaseModel):
    repo_id: int
    repo: str
    kind: Kind
    done: int  # By those who leave, in the last 12 months.
    total: int
    successor: Successor | None


class Repository(BaseModel):
    """One in which they have worked, and what cannot be told of it."""

    repo: str
    is_dormant: bool  # Its 12 months end at its last work.
    has_all_lines: bool  # Who alone knows a folder cannot be told without them.
    unseen: list[Kind]


class Loss(BaseModel):
    code: list[LostCode]  # The most changed first.
    duties: list[LostDuty]  # The largest share first.


class Handover(Loss):
    people: list[Person]
    repos: list[Repository]


_LEAST_SHARE_OF_A_DUTY = 0.1
# To merge or release takes the right to do so, but anybody can leave a review.
_TIMES_FOR_A_SUCCESSOR = {"merges": 2, "reviews": 4, "releases": 1}
_MOST_OF_A_FOLDER, _SMALL_PART = 0.8, 0.05

_REPOS = """
    select repo_id, repo, is_dormant, has_all_lines
    from dim_repo inner join fact_repo_reading using (repo_id)
    where repo_id in (select repo_id from fact_work where {leaving}
        union select repo_id from fact_release where {leaving})
    order by repo
"""
_FOLDERS = """
    with lost as (
        select
            repo_id, area, round(sum(lines_pct) filter ({leaving}), 1) as own_lines_pct,
            first(struct_pack(contributor_id, name, why) order by rank)
                filter (could_take_over and not ({leaving})) as successor
        from area_experts where {chosen}
        group by repo_id, area
        having bool_or(knows_it and {leaving})
            and bool_or(knows_it and is_active and not ({leaving})) is not true
    )
    select * exclude (contributor_id, name), own_lines_pct is not null as is_lost
    from area_risk left join lost using (repo_id, area)
    where lines is not null and {chosen}
"""


def handover(connection: Connection, contributor_ids: Collection[int]) -> Handover:
    """They leave together, so none of them succeeds another."""
    leaving = chosen_ids("contributor_id", contributor_ids)
    people = f"select contributor_id, name from dim_contributor where {leaving} order by name"
    repos = {row["repo_id"]: row for row in records_of(connection, _REPOS.format(leaving=leaving))}
    queries = {"folders": _FOLDERS.replace("{leaving}", leaving)}
    folders = sections_by(connection, "repo_id", repos, queries).values()
    code = [LostCode(**row) for own in folders for row in lost_parts(own["folders"])]
    duties = duties_in(connection, repos)
    lost = [
        lost_duty(repo_id, repos[repo_id]["repo"], duty, contributor_ids)
        for repo_id, own in duties.items()
        for duty in own
    ]
    return Handover(
        people=[Person(**row) for row in records_of(connection, people)],
        **dict(loss_of(code, lost)),
        repos=[
            Repository(**row, unseen=[k for k in KINDS if k not in {d.kind for d in duties[key]}])
            for key, row in repos.items()
        ],
    )


def loss_of(code: list[LostCode], duties: list[LostDuty]) -> Loss:
    return Loss(
        code=sorted(code, key=lambda p: (-p.recent_credited_commits, -p.lines, p.repo, p.area)),
        duties=sorted(
            (duty for duty in duties if duty.done >= _LEAST_SHARE_OF_A_DUTY * duty.total),
            key=lambda duty: (-duty.done / duty.total, duty.repo),
        ),
    )


def lost_parts(folders: list[Record]) -> list[Record]:
    """The lost folders, none inside another. A large one is handed over by its parts."""
    children = defaultdict(list)
    for folder in folders:
        children[folder["parent_area"]].append(folder)
    whole = max((folder["lines"] for folder in folders), default=0)

    def parts_of(folder: Record) -> Iterator[Record]:
        parts: list[Record] = []
        told = 0  # The lines of which the folders inside it say whether they are lost.
        for child in children[folder["area"]]:
            parts += (own := list(parts_of(child)))
            is_safe = child["active_experts"] and not child["is_lost"]
            told += child["lines"] if is_safe else sum(part["lines"] for part in own)
        is_covered = bool(parts) and told >= _MOST_OF_A_FOLDER * folder["lines"]
        is_worth_dividing = folder["lines"] >= _SMALL_PART * whole and len(parts) < 10
        is_divided = is_covered and (is_worth_dividing or not folder["area"])
        yield from parts if is_divided or not folder["is_lost"] else [folder]

    return [part for top in children[None] for part in parts_of(top) if not part["is_slight"]]


def lost_duty(repo_id: int, repo: str, duty: Duty, leaving: Collection[int]) -> LostDuty:
    successors = (
        Successor(
            contributor_id=holder.contributor_id,
            name=holder.name,
            why=f"{holder.done:,} of the {duty.total:,} {duty.kind}"
            + "; quiet lately" * bool(holder.is_quiet),
        )
        for holder in duty.holders
        if holder.contributor_id not in leaving
        and holder.is_active
        and holder.done >= _TIMES_FOR_A_SUCCESSOR[duty.kind]
    )
    done = sum(holder.done for holder in duty.holders if holder.contributor_id in leaving)
    return LostDuty(
        repo_id=repo_id,
        repo=repo,
        kind=duty.kind,
        done=done,
        total=duty.total,
        successor=next(successors, None),
    )
