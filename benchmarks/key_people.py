"""Compare key_people with the people whom projects' own developers named.

    python benchmarks/key_people.py ANSWERS.json CLONES WORK

ANSWERS.json is {"projects": [{"repo": "owner/name", "commit": "...", "key_people": [["a name",
"another spelling"], ...]}]}. CLONES is each clone's path, such as 'clones/{owner}/{name}'.
The warehouses are kept in the folder WORK.
"""

import argparse
import json
from pathlib import Path
from statistics import mean

from clones import load_at

import profilehouse

SPELLINGS = """
    select list(distinct written.name) || [any_value(key_people.name)]
    from key_people
    inner join bridge_contributor_capture using (contributor_id)
    inner join _kept.reading_captures using (capture_id)
    inner join _kept.reading_identities as written using (identity_key)
    group by rank order by rank
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("clones")
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    errors, scores, totals = [], [], []
    for project in json.loads(arguments.answers.read_bytes())["projects"]:
        owner, name = project["repo"].split("/")
        warehouse = arguments.work / f"{name}.duckdb"
        load_at(Path(arguments.clones.format(owner=owner, name=name)), project["commit"], warehouse)
        with profilehouse.connect(warehouse) as connection:
            ours = [names for (names,) in connection.execute(SPELLINGS).fetchall()]
        theirs = project["key_people"]
        found = sum(any(set(names) & set(person) for names in ours) for person in theirs)
        errors.append(abs(len(ours) - len(theirs)))
        scores.append(2 * found / (len(ours) + len(theirs)))
        totals.append((2 * found, len(ours) + len(theirs)))
        print(f"{project['repo']}: {found} of {len(theirs)} among", [names[-1] for names in ours])
    both, named = map(sum, zip(*totals, strict=True))
    print(f"Mean error in the count {mean(errors):.2f}")
    print(f"F1 {both / named:.2f} over all people, and {mean(scores):.2f} as a mean of projects")


if __name__ == "__main__":
    main()
