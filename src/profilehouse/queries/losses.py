"""What `handover` says of each active person, for all of them at once."""

from collections import defaultdict
from collections.abc import Collection

from profilehouse.queries.handover import Loss, LostCode, LostDuty, loss_of, lost_duty, lost_parts
from profilehouse.queries.repo_records import RepoProfile
from profilehouse.queries.sections import sections_by
from profilehouse.warehouse.connection import Connection

_FOLDERS = """
    select
        area_risk.*, own_lines_pct,
        case when next_best_id is not null then struct_pack(
            contributor_id := next_best_id, name := next_best_name, why := next_best_why
        ) end as successor
    from area_risk left join departure_impact using (repo_id, area)
    where area_risk.lines is not null and {chosen}
"""


def losses_in(connection: Connection, repos: Collection[RepoProfile]) -> dict[int, Loss]:
    """By person, if they alone leave. Somebody with whom nothing is lost is left out."""
    code: defaultdict[int, list[LostCode]] = defaultdict(list)
    duties: defaultdict[int, list[LostDuty]] = defaultdict(list)
    ids = [repo.health.repo_id for repo in repos]
    for own in sections_by(connection, "repo_id", ids, {"rows": _FOLDERS}).values():
        for person in {row["contributor_id"] for row in own["rows"]} - {None}:
            folders = [row | {"is_lost": row["contributor_id"] == person} for row in own["rows"]]
            code[person] += [LostCode(**row) for row in lost_parts(folders)]
    for repo in repos:
        for duty in repo.duties:
            for person in (one.contributor_id for one in duty.holders if one.is_active):
                lost = lost_duty(repo.health.repo_id, repo.health.repo, duty, [person])
                duties[person].append(lost)
    losses = {person: loss_of(code[person], duties[person]) for person in {*code, *duties}}
    return {person: loss for person, loss in losses.items() if loss.code or loss.duties}
