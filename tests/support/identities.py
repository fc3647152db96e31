"""Identities made from contacts, without a repository."""

from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.identities import identities_of
from profilehouse.sources.git.mailmap import Mailmap
from profilehouse.transforms.people.bots import is_bot
from profilehouse.transforms.people.identity import Identity
from profilehouse.transforms.people.joining import People
from profilehouse.transforms.people.matching import Matcher


def contact(text):
    name, _, address = text.partition("<")
    return Contact(name.strip(), address.removesuffix(">"))


def identities(*contacts, repo_key="lantern"):
    """Each contact is written `Name <address>`."""
    return identities_of(map(contact, contacts), Mailmap(None, ""), repo_key)


def matched(*contacts, **facts):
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
    matcher = Matcher(sorted(records, key=lambda each: -each.commits), People())
    matcher.join_all()
    return matcher
