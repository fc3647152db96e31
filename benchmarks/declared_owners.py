"""Compare area_experts with the owners whom projects declare in CODEOWNERS or MAINTAINERS.

    python benchmarks/declared_owners.py WAREHOUSE...

The ranking never reads those files. A folder counts if a pattern names it, other than the top, and
one of its owners has worked in the repository in the last 12 months.
"""

import argparse
from pathlib import Path

import profilehouse

SCORES = """
    with owners as (
        select distinct repo, regexp_replace(area, '/\\*$', '') as area, contributor_id
        from declared_owners
        semi join (
            from repo_people inner join fact_repo_reading using (repo_id)
            where last_day >= recent_since
        ) using (repo_id, contributor_id)
    ),
    folders as (
        select distinct repo, area from owners semi join area_risk using (repo, area)
        where area != ''
    )
    select
        repo,
        count(distinct area),
        count(distinct area) filter (is_owner),
        count(distinct area) filter (is_owner and rank = 1),
        count(rank),
        count(*) filter (credited_commits + coauthored_commits + reviews + merges <= 3)
    from folders
    left join (from area_experts where rank <= 3) using (repo, area)
    left join (select *, true as is_owner from owners) using (repo, area, contributor_id)
    group by repo order by repo
"""


def show(name: str, folders: int, among: int, first: int, places: int, slight: int) -> None:
    print(
        f"{name}: of {folders} folders, an owner is in the top three of {among} "
        f"({among / folders:.0%}) and first in {first} ({first / folders:.0%}). "
        f"{slight} of {places} places go to people with three contributions or fewer."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouses", type=Path, nargs="+")
    rows = []
    for warehouse in parser.parse_args().warehouses:
        with profilehouse.connect(warehouse) as connection:
            rows += connection.execute(SCORES).fetchall()
    for row in rows:
        show(*row)
    show("All", *map(sum, list(zip(*rows, strict=True))[1:]))


if __name__ == "__main__":
    main()
