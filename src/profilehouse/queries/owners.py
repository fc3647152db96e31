"""Where a repository's declared owners and its history disagree."""

from pydantic import BaseModel


class Ownership(BaseModel):
    """Sums up `declared_owners`."""

    gone_owners: list[str]
    unowned_areas: list[str]  # The largest first.
    undeclared_experts: list[str]


OWNERSHIP = """
    select
        repo_id,
        coalesce(list_sort(list(distinct coalesce(name, owner)) filter (finding = 'gone')), [])
            as gone_owners,
        coalesce(list(area order by files desc, area) filter (finding = 'unowned'), [])
            as unowned_areas,
        list_sort(list_distinct(flatten(list(undeclared_experts)))) as undeclared_experts
    from declared_owners where {chosen} group by repo_id
"""
