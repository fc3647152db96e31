"""Hide a history's last 90 days, and ask area_experts who will make those commits.

    python benchmarks/area_experts.py CLONE WAREHOUSE

Each hidden commit by somebody already known asks for the top three of the folder in which it
changed most files. A folder that does not exist yet is left out. The warehouse stays rewound.
"""

import argparse
from datetime import timedelta
from pathlib import Path

from clones import git, load_at

import profilehouse

COMMITS = """
    with folders as (
        select sha, credited_id as contributor_id, folder as area, count(*) as changes
        from fact_commit
        inner join fact_file_change using (commit_id)
        inner join dim_path using (path_id)
        group by all
    )
    select sha, contributor_id, first(area order by changes desc, area) as area
    from folders group by all
"""
# The plain rule counts every commit under the folder's own name, with no lines and no renames.
SCORES = """
    with hidden as (
        from every_commit anti join fact_commit using (sha)
        semi join repo_people using (contributor_id)
        semi join bridge_path_area using (area)
    ),
    plain as (
        select area, credited_id as contributor_id,
            sum(pow(0.5, (as_of - day) / 180) / sqrt(files)) as score
        from (
            select distinct commit_id, area
            from fact_file_change inner join bridge_path_area using (path_id)
        )
        inner join fact_commit using (commit_id)
        inner join dim_repo using (repo_id)
        where credited_id in (select contributor_id from repo_people)
        group by area, credited_id
    ),
    named as (
        select 'area_experts' as rule, area, contributor_id from area_experts where rank <= 3
        union all
        select 'the plain rule', area, contributor_id from plain
        qualify row_number() over (partition by area order by score desc) <= 3
    )
    select rule, count(*), (select count(*) from hidden)
    from hidden inner join named using (area, contributor_id)
    group by rule order by rule
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("warehouse", type=Path)
    arguments = parser.parse_args()
    load_at(arguments.clone, "HEAD", arguments.warehouse)
    with profilehouse.connect(arguments.warehouse) as warehouse:
        every_commit = warehouse.sql(COMMITS).pl()
        ((as_of,),) = warehouse.execute("select as_of from dim_repo").fetchall()
    before = f"--before={as_of - timedelta(days=90)}T23:59:59Z"
    earlier = git(arguments.clone, "rev-list", "-1", "--first-parent", before, "HEAD").strip()
    load_at(arguments.clone, earlier, arguments.warehouse)
    with profilehouse.connect(arguments.warehouse) as warehouse:
        warehouse.register("every_commit", every_commit)
        for rule, hits, commits in warehouse.execute(SCORES).fetchall():
            print(f"{rule} names the author of {hits / commits:.1%} of {commits:,} commits")


if __name__ == "__main__":
    main()
