"""What a remote's address says about a repository. Credentials go no further than this file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from profilehouse.sources.git.git import Git
from profilehouse.sources.git.text import decode, one_line

_HOST = r"(?P<host>[\w.-]+|\[[0-9a-fA-F:]+\])"
_PATH = r"(?P<path>[^@?#;]+)(?:[?#;].*)?"
_FORMS = (
    re.compile(rf"[\w+.-]+://(?:[^/]*@)?{_HOST}(?::\d*)?/{_PATH}"),
    # People paste passwords with a bare slash in them.
    re.compile(rf"[\w+.-]+://.*@{_HOST}(?::\d*)?/{_PATH}"),
    re.compile(rf"(?![A-Za-z]:[\\/])(?:.*@)?{_HOST}:(?!:|//){_PATH}"),
)
# Parts of a path that differ between the SSH and the HTTPS address of one repository.
_TRANSPORT_PARTS = re.compile(r"^(?:v3|scm)/(?=[^/]+/)|(?<=/)_git/")


@dataclass(frozen=True)
class Remote:
    name: str
    host: str | None
    """None for a folder on this machine, and for an address that cannot be understood."""
    path: str

    @property
    def address(self) -> str:
        """Equal for the SSH and the HTTPS address of one repository."""
        return f"{self.host or ''}/{self.path}".casefold()


def read_remotes(refs: Git, git_dir: Path) -> list[Remote]:
    """The clone's remotes, `origin` first and `upstream` last."""
    query = ("--file", str(git_dir / "config"), "-z", "--get-regexp", r"^remote\..*\.url$")
    listing = decode((refs.ask("config", *query) or "").encode(errors="surrogateescape"))
    entries = (entry.partition("\n") for entry in listing.split("\0") if entry)
    remotes = [parse_remote(key[len("remote.") : -len(".url")], url) for key, _, url in entries]
    return sorted(remotes, key=lambda remote: (remote.name != "origin", remote.name == "upstream"))


def parse_remote(name: str, url: str) -> Remote:
    url = url.strip()
    if not url.startswith(("file:", "/", ".")):
        for form in _FORMS:
            if (match := form.fullmatch(url)) and (path := _tidy(match["path"])):
                return Remote(name, re.sub(r"^(?:www|ssh)\.", "", match["host"].lower()), path)
    return Remote(name, None, "" if "@" in url else _tidy(url).rpartition("/")[2])


def _tidy(path: str) -> str:
    parts = one_line(unquote(path)).split("/")
    path = "/".join(part for part in parts if part not in ("", ".", "..", "~", ".git"))
    return _TRANSPORT_PARTS.sub("", path).removesuffix(".git")


def without_credentials(argument: str) -> str:
    """A command-line argument as it may be printed: it may be an address given by mistake."""
    if os.path.isdir(argument) or not re.search(r"://|:.*@|@.*:", argument):
        return argument
    remote = parse_remote("", argument)
    return f"{remote.host}/{remote.path}" if remote.host else "(an address)"
