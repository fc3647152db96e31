"""What the search and the lists of commits read. They are scripts: a page on disk may not fetch."""

import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from profilehouse.queries.commit_log import LoggedCommit, commit_logs, workers
from profilehouse.queries.contents import Contents
from profilehouse.queries.directory import Entry, directory_of, folders_in
from profilehouse.queries.narrowing import UNKNOWN, Scope
from profilehouse.queries.search import plain
from profilehouse.queries.teams import teams_by_person
from profilehouse.reporting.fragments import requests_path

_Term = TypeVar("_Term", bound=Hashable)


def search_index(scope: Scope, contents: Contents) -> tuple[str, bytes]:
    """Each term is written once, the commonest first, and people refer to it by its place."""
    found = directory_of(scope)
    held = [row.repo_id for own in found.repos.values() for row in own]
    repos = _places([*held, *sorted(contents.repo_urls)])
    shown: defaultdict[str, list[object]] = defaultdict(list)
    for term, person, repo_id, score, is_expert, commits, reviews, month in found.standings:
        row = (person, repos.get(repo_id), score, int(is_expert), commits, reviews, month)
        shown[found.terms[term].skill].append(row)
    skills = _places([*(row.skill for own in found.skills.values() for row in own), *shown])
    words = {term.skill: term.label for term in found.terms if not term.is_skill}
    organizations = _places(person.organization or UNKNOWN for person in found.people)
    teams = {team: place for place, team in enumerate(contents.teams)}
    own_teams = teams_by_person(contents.teams)

    def row_of(person: Entry) -> list[object]:
        key = person.contributor_id
        return [
            key,
            person.name,
            "Bot" if person.is_bot else "Incomplete" if person.is_incomplete else "",
            int(person.is_active is False),
            person.credited_commits,
            person.last_month or "",
            person.other_names,
            organizations[person.organization or UNKNOWN],
            [teams[team] for team in own_teams.get(key, ())],
            [(repos[row.repo_id], *row[1:]) for row in found.repos.get(key, ())],
            [
                (skills[row.skill], repos.get(row.repo_id or 0), *row[2:])
                for row in found.skills.get(key, ())
            ],
        ]

    index = {
        "skill": [
            [words.get(skill, skill), int(skill in words), *found.skill_names.get(skill, ())]
            for skill in skills
        ],
        "languages": found.languages,
        "shown": [shown[skill] for skill in skills],
        "repo": [[found.repo_names[key][0], key, *found.repo_names[key][1:]] for key in repos],
        "org": [[name, None, *found.organization_names.get(name, ())] for name in organizations],
        "team": [[team] for team in contents.teams],
        "people": [row_of(one) for one in sorted(found.people, key=lambda one: plain(one.name))],
        "folders": [
            [
                repos[folder.repo_id],
                folder.area,
                folder.lines,
                [list(vars(one).values()) for one in folder.experts],
            ]
            for folder in folders_in(scope.whole, sorted(contents.repo_urls))
        ],
    }
    return "assets/people-index.js", _script("const PROFILEHOUSE = {};", index)


def commit_files(
    scope: Scope, contents: Contents, names: dict[int, str]
) -> Iterator[tuple[str, bytes]]:
    """One for each repository, so that a list loads only those that it needs."""
    logged, urls = [], contents.repo_urls
    for repo_id, commits in commit_logs(scope.whole, contents.person_ids if scope.labels else None):
        if repo_id in names:
            logged.append(repo_id)
            yield (
                f"commits/{repo_id:d}.js",
                _script(f"addCommits({repo_id:d}, {{}});", _log(commits)),
            )
    index = {
        "repos": {key: (names[key], urls[key], requests_path(urls[key])) for key in logged},
        "people": {
            one.contributor_id: (one.name, one.repo_ids, int(one.is_bot))
            for one in workers(scope.chosen)
        },
        "teams": list(contents.teams.items()),
        "narrowed": bool(scope.labels),
    }
    yield "assets/commits-index.js", _script("const COMMIT_INDEX = {};", index)


def _log(commits: list[LoggedCommit]) -> dict[str, object]:
    """Folders, skills, organizations and tools are written once, and referred to by their place."""
    words: dict[str | None, int] = {}

    def place(word: str | None) -> int:
        return words.setdefault(word, len(words))

    rows = [
        (
            *one[:5],
            int(one.is_counted),
            place(one.organization),
            place(one.ai_tool),
            one.request,
            [place(folder) for folder in one.folders],
            [place(skill) for skill in one.skills],
            [place(term) for term in one.terms],
            *one[-4:],
        )
        for one in commits
    ]
    return {"words": list(words), "commits": rows}


def _places(terms: Iterable[_Term]) -> dict[_Term, int]:
    ordered = sorted(Counter(terms).items(), key=lambda pair: (-pair[1], str(pair[0])))
    return {term: place for place, (term, _) in enumerate(ordered)}


def _script(statement: str, value: object) -> bytes:
    """Escaped, so that it stays text even if a tool inlines the script into a page."""
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f"{statement.format(text)}\n".encode()
