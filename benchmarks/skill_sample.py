"""Draws listed skills at random, each with the commits behind it, for a reader to judge.

python benchmarks/skill_sample.py WAREHOUSE [SEED]
"""

import sys

import duckdb

SIZE = 100
SHOWN_COMMITS = 3
SHOWN_PATHS = 4

# Equally many from each repository. Languages are left out: they are nearly always right.
SAMPLE = """
    select contributor_id, repo_id, repo, canonical_skill, commits
    from git_skills
    semi join (from dim_contributor where not is_bot) using (contributor_id)
    where is_listed and category != 'language'
    order by row_number() over (partition by repo order by md5(name || canonical_skill || $1)), repo
    limit $2
"""
COMMITS = """
    select sha[:10], subject, list(path order by lines_added desc, path)
    from (from commit_skills where contributor_id = ? and repo_id = ? and canonical_skill = ?)
    inner join (select repo_id, sha, path, lines_added from file_changes) using (repo_id, sha)
    group by sha, subject, weight
    order by weight desc, sha
    limit ?
"""


def main(warehouse: str, seed: str = "1") -> None:
    with duckdb.connect(warehouse, read_only=True) as connection:
        sample = connection.execute(SAMPLE, [seed, SIZE]).fetchall()
        for number, (person, repo_id, repo, skill, count) in enumerate(sample, 1):
            print(f"{number}. {skill} in {repo}; commits: {count}")
            commits = connection.execute(COMMITS, [person, repo_id, skill, SHOWN_COMMITS])
            for sha, subject, paths in commits.fetchall():
                print(f"    {sha} {subject} [{', '.join(paths[:SHOWN_PATHS])}]")


if __name__ == "__main__":
    main(*sys.argv[1:])
