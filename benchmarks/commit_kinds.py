"""Measure the wording rules against a history's own Conventional Commits prefixes.

    python benchmarks/commit_kinds.py REPO [--half older|newer]

Each prefix is removed and the rules guess it back. Tune on the older half; report the newer.
"""

import argparse
from collections import Counter

from profilehouse.sources.git.addresses import is_bot
from profilehouse.sources.git.branches import default_branch
from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.commits import read_history
from profilehouse.sources.git.kinds import Kind, kind_by_wording, split_prefix


def labelled_subjects(path: str) -> list[tuple[Kind, str]]:
    """People's prefixed subjects, oldest first, as the declared kind and the rest."""
    with open_clone(path) as clone:
        branch = default_branch(clone)
        commits = read_history(clone.store, branch.head).commits if branch else []
    splits = (split_prefix(commit.subject) for commit in commits if not is_bot(commit.author))
    return [(kind, rest) for kind, rest in splits if kind]


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo")
    parser.add_argument("--half", choices=("older", "newer"), default="newer")
    arguments = parser.parse_args()
    subjects = labelled_subjects(arguments.repo)
    middle = len(subjects) // 2
    subjects = subjects[:middle] if arguments.half == "older" else subjects[middle:]
    pairs = [(kind, kind_by_wording(rest)) for kind, rest in subjects]
    declared, guessed = Counter(kind for kind, _ in pairs), Counter(guess for _, guess in pairs)
    right = Counter(kind for kind, guess in pairs if kind == guess)
    print(f"{len(pairs):,} commits in the {arguments.half} half")
    print(f"{'kind':8}{'declared':>10}{'guessed':>10}{'precision':>11}{'recall':>8}")
    for kind in ("feature", "fix", "other"):
        precision, recall = share(right[kind], guessed[kind]), share(right[kind], declared[kind])
        print(f"{kind:8}{declared[kind]:>10,}{guessed[kind]:>10,}{precision:>11}{recall:>8}")


if __name__ == "__main__":
    main()
