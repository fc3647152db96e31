"""Read the tags that have a version number, wherever their commits are."""

import re
from datetime import date
from typing import NamedTuple

from profilehouse.sources.git.clones import Clone
from profilehouse.sources.git.commits import Commit, Contact, parse_commit
from profilehouse.sources.git.identities import identity_key
from profilehouse.sources.git.text import one_line
from profilehouse.transforms.git.releases import VERSION
from profilehouse.transforms.rows import Row

_TARGET = re.compile(rb"object ([0-9a-f]+)\n")


class Tag(NamedTuple):
    name: str
    version: str
    commit: Commit
    annotation: Commit | None  # A tag's object reads like a commit whose author is the tagger.

    @property
    def tagger(self) -> Contact | None:
        contact = self.annotation and self.annotation.author.contact
        return contact if contact and any(contact) else None

    @property
    def people(self) -> list[Contact]:
        return [*filter(None, [self.tagger]), self.commit.author.contact]

    def row(self) -> Row:
        annotated_at = self.annotation and self.annotation.authored_at
        return {
            "tag": self.name,
            "sha": self.commit.id,
            "tagged_at": annotated_at or self.commit.committed_at,
            "tagger_key": self.tagger and identity_key(self.tagger),
            "author_key": identity_key(self.commit.author.contact),
            "is_in_subject": self.version in re.findall(VERSION, self.commit.subject),
        }


def read_tags(clone: Clone, since: date | None, until: date | None) -> list[Tag]:
    listed = (line.split(" ", 1) for line in clone.tag_listing.split("\n") if line)
    ids = {one_line(name): target for target, name in listed}
    versions = {name: found[1] for name in ids if (found := re.search(VERSION, name))}
    objects = dict(clone.store.objects({ids[name] for name in versions}))
    targets = {own: line[1].decode() for own in objects if (line := _TARGET.match(objects[own]))}
    objects.update(clone.store.objects(set(targets.values())))
    tags = []
    for name, version in versions.items():
        own, sha = ids[name], targets.get(ids[name], ids[name])
        if objects.get(sha, b"").startswith(b"tree "):
            signed = objects[own].replace(b"\ntagger ", b"\nauthor ", 1)
            annotation = parse_commit(own, signed) if own != sha else None
            tags.append(Tag(name, version, parse_commit(sha, objects[sha]), annotation))
    return [tag for tag in tags if _is_in_range(tag, since, until)]


def _is_in_range(tag: Tag, since: date | None, until: date | None) -> bool:
    if moment := tag.row()["tagged_at"]:
        return bool((since or date.min) <= moment.date() <= (until or date.max))
    return not (since or until)
