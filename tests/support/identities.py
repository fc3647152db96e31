"""The `identities` table of a reading, made from contacts without a repository."""

from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.identities import identities_of
from profilehouse.sources.git.mailmap import Mailmap


def contact(text):
    name, _, address = text.partition("<")
    return Contact(name.strip(), address.removesuffix(">"))


def identities(*contacts, repo_key="lantern"):
    """Each contact is written `Name <address>`."""
    return identities_of(map(contact, contacts), Mailmap(None, ""), repo_key)
