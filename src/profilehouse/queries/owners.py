"""Where a repository's declared owners and its history disagree."""

from pydantic import BaseModel


class Ownership(BaseModel):
    """Sums up `declared_owners`."""

    gone_owners: list[str]
    unowned_areas: list[str]  # The largest first.
    undeclared_experts: list[str]  # Named nowhere, and of a folder that no team owns.


OWNERSHIP = """
    select
        repo_id,
        coalesce(list_sort(list(distinct coalesce(name, owner)) filter (finding = 'gone')), [])
            as gone_owners,
        coalesce(list(area order by files desc, area) filter (finding = 'unowned'), [])
            as unowned_areas,
        list_sort(list_filter(
            list_distinct(flatten(coalesce(
                list(undeclared_experts) filter (not has_team), []
            ))),
            lambda expert: not list_contains(list(name), expert)
        )) as undeclared_experts
    from (
        select
            *, bool_or(owner like '@%/%' or owner like '@@%') over (partition by repo_id, area)
                is true as has_team
        from declared_owners where {chosen}
    )
    group by repo_id
"""
