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
# How forges spell one repository's `host/path` differently for SSH and for HTTPS.
_SPELLINGS = (
    (r"^(?:www|ssh|altssh)\.", ""),
    (r"^([^/]+)/(?:v3|scm)/(?=[^/]+/)", r"\1/"),
    (r"^vs-ssh\.visualstudio\.com/", "dev.azure.com/"),
    (r"^([^/.]+)\.visualstudio\.com/(?:DefaultCollection/)?", r"dev.azure.com/\1/"),
    (r"^(dev\.azure\.com/[^/]+)/_git/([^/]+)$", r"\1/\2/\2"),
    (r"/_(?:git|ssh)/", "/"),
    (r"^([^/]*(?:gerrit|review|googlesource)[^/]*)/(?:r/|gerrit/)?(?:a/)?(?=.)", r"\1/"),
)


@dataclass(frozen=True)
class Remote:
    name: str
    host: str | None
    """None for a folder on this machine, and for an address that cannot be understood."""
    path: str
    is_ssh: bool = False
    """If so, the host may be an alias from the user's SSH configuration."""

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
                address = f"{match['host'].lower()}/{path}"
                for spelling, plain in _SPELLINGS:
                    address = re.sub(spelling, plain, address)
                host, _, path = address.partition("/")
                return Remote(name, host, path, not url.startswith(("http", "git://")))
    return Remote(name, None, "" if "@" in url else _tidy(url).rpartition("/")[2])


def _tidy(path: str) -> str:
    parts = one_line(unquote(path)).split("/")
    path = "/".join(part for part in parts if part not in ("", ".", "..", "~", ".git"))
    return path.removesuffix(".git")


def without_credentials(argument: str) -> str:
    """A command-line argument as it may be printed, since an address can hold a password."""
    if os.path.isdir(argument) or not re.search(r"://|:.*@|@.*:", argument):
        return argument
    if argument.startswith("file:///"):
        return argument
    remote = parse_remote("", argument)
    return f"{remote.host}/{remote.path}" if remote.host else "(an address)"
