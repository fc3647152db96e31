"""Score the joining of identities against a repository's own .mailmap, or time it.

    python benchmarks/identities.py REPO...
    python benchmarks/identities.py --invented 100000

Each history is copied without its files, so without its .mailmap, and loaded like any other. The
unit is a pair of authors' addresses. Two are truly one person's if .mailmap maps them to one
address, or to one name of two words or more. A joined pair that is not true is false. The file
merely omits it if it does not list both addresses, and denies it if it does.
"""

import argparse
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations, product
from pathlib import Path
from random import Random

import profilehouse
from profilehouse.cycles import without_cycle_collection
from profilehouse.demo.world import name_of
from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.identities import identities_of
from profilehouse.sources.git.mailmap import Mailmap
from profilehouse.transforms.people.doubts import doubts_of
from profilehouse.transforms.people.identity import Identity
from profilehouse.transforms.people.joining import People
from profilehouse.transforms.people.matching import Matcher
from profilehouse.transforms.people.usual_names import usual_names

Pairs = set[tuple[str, str]]


def git(repo: Path, *arguments: str, stdin: bytes | None = None) -> bytes:
    command = ["git", "-C", str(repo), *arguments]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def log(repo: Path, fields: str, *options: str) -> list[list[bytes]]:
    shape = "%x01".join(f"%{field}" for field in fields.split())
    output = git(
        repo, "-c", "mailmap.blob=HEAD:.mailmap", "log", "-z", f"--format={shape}", *options
    )
    return [record.split(b"\1", shape.count("%x01")) for record in output.split(b"\0")[:-1]]


def copy_without_files(repo: Path, copy: Path) -> None:
    marks: dict[bytes, int] = {}
    stream = []
    commits = log(repo, "H P an ae at cn ce ct B", "--topo-order", "--reverse")
    for sha, parents, *people, message in commits:
        marks[sha] = len(marks) + 1
        stream.append(b"reset refs/heads/main\ncommit refs/heads/main\nmark :%d\n" % marks[sha])
        stream.append(b"author %s <%s> %s +0000\ncommitter %s <%s> %s +0000\n" % tuple(people))
        stream.append(b"data %d\n%s\n" % (len(message), message))
        for place, parent in enumerate(parents.split()):
            stream.append(b"%s :%d\n" % (b"merge" if place else b"from", marks[parent]))
    git(copy.parent, "init", "--quiet", "--bare", "--initial-branch=main", copy.name)
    git(copy, "fast-import", "--quiet", stdin=b"".join(stream))


def grouped(rows: Iterable[tuple[Hashable, str]]) -> dict[Hashable, set[str]]:
    groups = defaultdict(set)
    for key, address in rows:
        groups[key].add(address)
    return groups


def pairs_in(groups: dict[Hashable, set[str]]) -> Pairs:
    return {pair for group in groups.values() for pair in combinations(sorted(group), 2)}


def as_text(field: bytes) -> str:
    return field.decode(errors="replace").lower()


def truth(repo: Path) -> Iterator[tuple[str, str]]:
    for record in log(repo, "ae aE aN", "--no-merges"):
        address, proper_address, proper_name = map(as_text, record)
        yield proper_address, address
        if " " in proper_name:
            yield proper_name, address


def found(repo: Path) -> tuple[Pairs, Pairs]:
    """The pairs that are joined, and those that are suggested."""
    with tempfile.TemporaryDirectory() as folder:
        copy_without_files(repo, copy := Path(folder, "history"))
        address_of = {sha.decode(): as_text(address) for sha, address in log(copy, "H ae")}
        warehouse = profilehouse.run(None, Path(folder, "w.duckdb"), repos=[copy]).warehouse
        with profilehouse.connect(warehouse) as db:
            authors = db.execute("select contributor_id, sha from commits").fetchall()
            query = "select contributor_id, other_contributor_id from possible_duplicates"
            doubts = db.execute(query).fetchall()
    own = grouped((person, address_of[sha]) for person, sha in authors)
    suggested = {(min(p), max(p)) for one, two in doubts for p in product(own[one], own[two])}
    return pairs_in(own), suggested


def score(repo: Path, show_pairs: bool) -> None:
    true, (joined, suggested) = pairs_in(grouped(truth(repo))), found(repo)
    listed = set(re.findall("<(.*?)>", as_text(git(repo, "show", "HEAD:.mailmap"))))
    denied = {pair for pair in joined - true if listed.issuperset(pair)}
    right = len(joined & true)
    print(
        f"{repo}: {len(true):,} true pairs, {len(joined):,} joined, "
        f"precision {right / len(joined):.3f}, recall {right / len(true):.3f}, "
        f"with suggestions {len((joined | suggested) & true) / len(true):.3f}. "
        f"Of {len(joined - true)} false pairs, .mailmap omits an address of "
        f"{len(joined - true - denied)}; "
        f"without those, precision {right / (right + len(denied)):.3f}"
    )
    names = grouped(map(as_text, record) for record in log(repo, "ae an")) if show_pairs else {}
    for pair in sorted(joined - true) if show_pairs else ():
        print("  denied " if pair in denied else "  omitted", *((a, names[a]) for a in pair))


def invented(count: int) -> list[Identity]:
    """Three for each person in one repository, at a company, a mail provider and a forge."""
    rng, contacts = Random(0), []
    for number in range(count // 3 + 1):
        name = name_of(0, number)
        login = f"{name.split()[-1].lower()}{number}"
        company = f"{name.replace(' ', '.')}@company{rng.randrange(500)}.example"
        contacts += [Contact(name, company), Contact(name, f"{login}@mail.example")]
        contacts.append(Contact(login, f"{number}+{login}@users.noreply.github.com"))
    rows = identities_of(contacts[:count], Mailmap(None, ""), "repo").iter_rows(named=True)
    return [
        Identity(
            node, "repo", row["name"], False, **{f: row[f] for f in Identity._fields if f in row}
        )
        for node, row in enumerate(rows, 1)
    ]


@without_cycle_collection()  # As the pipeline does.
def time_joining(count: int) -> None:
    identities = invented(count)
    started = time.process_time()
    matcher = Matcher(identities, People())
    matcher.join_all()
    people, doubts = len(list(usual_names(matcher))), len(list(doubts_of(matcher)))
    seconds = time.process_time() - started
    print(
        f"{count:,} identities: {people:,} people, {doubts:,} suggestions, {seconds:.1f} s of CPU"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repos", nargs="*", type=Path)
    parser.add_argument("--pairs", action="store_true", help="print the false pairs")
    parser.add_argument("--invented", type=int, metavar="IDENTITIES")
    arguments = parser.parse_args()
    for repo in arguments.repos:
        score(repo, arguments.pairs)
    if arguments.invented:
        time_joining(arguments.invented)
