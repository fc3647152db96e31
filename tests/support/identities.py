"""Identities made from contacts, without a repository."""

from datetime import datetime, timedelta

import polars as pl

from profilehouse.sources.git.commit_rows import people_rows
from profilehouse.sources.git.commits import Contact, parse_commit
from profilehouse.sources.git.identities import identities_of
from profilehouse.sources.git.mailmap import Mailmap
from profilehouse.transforms.git.derivation import Derivation
from profilehouse.transforms.people.bots import is_bot
from profilehouse.transforms.people.identity import Alias, Identity
from profilehouse.transforms.people.joining import People
from profilehouse.transforms.people.matching import Matcher


def contact(text):
    name, _, address = text.partition("<")
    return Contact(name.strip(), address.removesuffix(">"))


def identities(*contacts, repo_key="lantern"):
    """Each contact is written `Name <address>`."""
    return identities_of(map(contact, contacts), Mailmap(None, ""), repo_key)


def history(*commits):
    """The tables of a reading without files. A commit is its author, message, and maybe committer
    and time. Those without a time are a day and five hours apart."""
    parsed = []
    for number, (author, message, *rest) in enumerate(commits):
        committer = next((each for each in rest if isinstance(each, str)), author)
        usual = datetime(2025, 1, 1) + timedelta(hours=29 * number)
        moment = next((each for each in rest if isinstance(each, datetime)), usual)
        stamp = f"{(moment - datetime(1970, 1, 1)).total_seconds():.0f} +0000"
        text = f"tree 0\nauthor {author} {stamp}\ncommitter {committer} {stamp}\n\n{message}"
        parsed.append(parse_commit(f"{number:04}", text.encode()))
    contacts = {who for commit in parsed for _, who in commit.people}
    rows = [(each.id, False, each.authored_at, each.day, each.message) for each in parsed]
    columns = ["sha", "is_merge", "authored_at", "day", "message"]
    return Derivation(
        {
            "repository": pl.DataFrame({"repo": "acme/lantern", "repo_key": "lantern"}),
            "commits": pl.DataFrame(rows, columns, orient="row"),
            "identities": identities_of(contacts, Mailmap(None, ""), "lantern"),
            "commit_people": pl.DataFrame(people_rows(parsed, contacts)),
        }
    )


def matched(*contacts, aliases=(), **facts):
    """Matches contacts, each one commit's author. `Name <address> in repo` names the repository.

    `facts` give a field of every identity, such as `commits=[3, 1]`.
    """
    records = []
    for place, text in enumerate(contacts):
        written, _, repo_key = text.partition("> in ")
        (row,) = identities(written, repo_key=repo_key).iter_rows(named=True)
        name = row["name"] or "Unnamed 0"
        row |= {"node": place + 1, "repo_key": repo_key, "text": name, "commits": 1}
        row["is_bot"] = is_bot(name, row["login"], row["domain"], row["mailbox_word_keys"])
        row |= {field: values[place] for field, values in facts.items()}
        records.append(
            Identity(**{field: row[field] for field in Identity._fields if field in row})
        )
    matcher = Matcher(
        sorted(records, key=lambda each: -each.commits), People(), map(Alias._make, aliases)
    )
    matcher.join_all()
    return matcher
