"""Hide a history's last 90 days, and ask `reviewers` who will review the changes in them.

    python benchmarks/reviewers.py CLONE WORK

The truth is Reviewed-by and Acked-by trailers. An author's commits of one day are one series, and
its first stands for it. The two warehouses are kept in the folder WORK.
"""

import argparse
import shutil
from collections import Counter
from pathlib import Path

from clones import git, load_at

import profilehouse
from profilehouse.queries.reviewers import reviewers

CHANGES = """
    select credited_id, list(distinct people.contributor_id), list(distinct path)
    from (
        from fact_commit
        where sha not in (select unnest(?)) and not is_automated
            and commit_id in (select commit_id from bridge_commit_person where role = 'reviewer')
        qualify row_number() over (partition by credited_id, day order by authored_at, sha) = 1
    )
    inner join bridge_commit_person as people using (commit_id)
    inner join fact_file_change using (commit_id)
    inner join dim_path using (path_id)
    semi join (from dim_contributor where not is_bot) as humans
        on people.contributor_id = humans.contributor_id
    where people.role = 'reviewer' and people.contributor_id != credited_id
    group by commit_id, credited_id
"""
# The rule to beat: shares of the last year's reviews, and 0.4 of the shares of its authorship, on
# each file and its folders, with 0.6 for each level up; and the shares of the author's reviews.
PLAIN_PARTS = """
    create temp table parts as
    select commit_id, people.contributor_id, people.role, credited_id, path
    from bridge_commit_person as people
    inner join fact_commit using (commit_id)
    inner join fact_repo_reading using (repo_id)
    inner join fact_file_change using (commit_id)
    inner join dim_path using (path_id)
    where people.role in ('author', 'reviewer') and day >= recent_since
        and people.contributor_id in (select contributor_id from dim_contributor where not is_bot)
"""
PLAIN = """
    with places as (
        select
            coalesce(array_to_string(steps[:len(steps) - level], '/'), '') as place,
            sum(pow(0.6, level)) / len($1) as weight
        from (select string_split(unnest($1), '/') as steps), range(len(steps) + 1) as up (level)
        group by place
    ),
    counted as (
        select place, weight, role, contributor_id, count(distinct commit_id) as commits
        from parts inner join places on place in ('', path) or starts_with(path, place || '/')
        group by all
        union all
        select null, 1, role, contributor_id, count(distinct commit_id) from parts
        where role = 'reviewer' and credited_id = $2 group by all
    )
    select contributor_id from (
        select contributor_id, weight * case role when 'author' then 0.4 else 1 end
            * commits / sum(commits) over (partition by place, role) as share
        from counted
    )
    where contributor_id != $2 group by all order by sum(share) desc, contributor_id limit 3
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    whole, rewound = (arguments.work / f"{name}.duckdb" for name in ("whole", "rewound"))
    if not rewound.exists():
        end = int(git(arguments.clone, "log", "-1", "--format=%ct"))
        before = f"--before={end - 90 * 24 * 3600}"
        earlier = git(arguments.clone, "rev-list", "-1", "--first-parent", before, "HEAD").strip()
        load_at(arguments.clone, earlier, whole)
        shutil.copyfile(whole, rewound)
        load_at(arguments.clone, "HEAD", whole)
    with profilehouse.connect(rewound) as past, profilehouse.connect(whole) as present:
        known = [sha for (sha,) in past.execute("select sha from fact_commit").fetchall()]
        changes = present.execute(CHANGES, [known]).fetchall()
        past.execute(PLAIN_PARTS)
        hits: Counter[str] = Counter()
        for author, truth, paths in changes:
            ours = [one for one in reviewers(past, paths, None, author) if not one.is_learner]
            plain = past.execute(PLAIN, [paths, author]).fetchall()
            hits["reviewers"] += any(one.contributor_id in truth for one in ours)
            hits["the plain rule"] += any(key in truth for (key,) in plain)
    for rule, count in hits.items():
        print(f"{rule}: a real reviewer for {count} of {len(changes)} ({count / len(changes):.0%})")


if __name__ == "__main__":
    main()
