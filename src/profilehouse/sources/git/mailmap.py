"""Apply a repository's .mailmap, using git's own reading of it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from profilehouse.sources.git.branches import Branch
from profilehouse.sources.git.clones import Clone
from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.git import Git, lines
from profilehouse.sources.git.text import decode, one_line, without_mark


@dataclass(frozen=True)
class Mailmap:
    store: Git
    text: str

    def resolve(self, contacts: Iterable[Contact]) -> dict[Contact, Contact]:
        distinct = list(dict.fromkeys(contacts))
        if not self.text:
            return {contact: contact for contact in distinct}
        file = self.store.directory / "mailmap"
        file.write_text(self.text, encoding="utf-8", errors="replace")
        request = lines(f"{name} <{address}>" for name, address in distinct)
        command = ("-c", f"mailmap.file={file}", "check-mailmap", "--stdin")
        answers = self.store.run(*command, stdin=request).decode().split("\n")[:-1]
        return dict(zip(distinct, map(_contact, answers), strict=True))

    def aliases(self) -> dict[str, set[str]]:
        """The addresses that map to each address whatever name they come with, in lower case."""
        listed = (Contact("", address) for address in re.findall(r"<([^<>\s]+)>", self.text))
        aliases = defaultdict(set)
        for alias, proper in self.resolve(listed).items():
            aliases[proper.address.lower()].add(alias.address.lower())
        return aliases


def read_mailmap(clone: Clone, branch: Branch) -> Mailmap:
    """The default branch's file, with any uncommitted edits if that branch is checked out."""
    contents = [content for _, content in clone.store.objects([f"{branch.head}:.mailmap"])]
    edited = clone.folder / ".mailmap"
    if branch.is_checked_out and edited.is_file() and not edited.is_symlink():
        contents.append(edited.read_bytes())
    return Mailmap(clone.store, "".join(map(_clean, contents)))


def _clean(content: bytes) -> str:
    return "".join(f"{one_line(decode(line))}\n" for line in without_mark(content).splitlines())


def _contact(answer: str) -> Contact:
    name, _, address = answer.partition("<")
    return Contact(name.strip(), address.removesuffix(">"))
