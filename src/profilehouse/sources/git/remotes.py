"""What a remote's address says about a repository."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from profilehouse.secrets import split_address
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.text import decode, one_line

_HOST = r"(?:[^/@]*@)?(?P<host>[\w.-]+|\[[0-9a-fA-F:]+\])"
_FORMS = (
    re.compile(rf"(?P<scheme>[\w+.-]+)://{_HOST}(?::0*(?P<port>\d*))?/(?P<path>.+)"),
    re.compile(rf"(?![A-Za-z]:[\\/]){_HOST}:(?!:|//)(?P<path>.+)"),
)
_USUAL_PORTS = {"http": "80", "https": "443", "git": "9418"}  # Any other scheme is SSH's.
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
    port: str = ""
    """Empty for the protocol's usual one."""
    is_plain_http: bool = False

    @property
    def shown(self) -> str:
        return f"{self.host}{self.port and f':{self.port}'}/{self.path}"

    @property
    def url(self) -> str | None:
        """Its likely page on the web. A host with no dot in SSH is taken for an alias."""
        if self.is_ssh:
            return f"https://{self.host}/{self.path}" if "." in (self.host or "") else None
        return self.host and f"{'http' if self.is_plain_http else 'https'}://{self.shown}"

    @property
    def address(self) -> str:
        """Equal for the SSH and the HTTPS address of one repository, so it has no port."""
        return f"{self.host or ''}/{self.path}".casefold()


def read_remotes(refs: Git, git_dir: Path) -> list[Remote]:
    """The clone's remotes, `origin` first and `upstream` last."""
    query = ("--file", str(git_dir / "config"), "-z", "--get-regexp", r"^remote\..*\.url$")
    listing = decode((refs.ask("config", *query) or "").encode(errors="surrogateescape"))
    entries = (entry.partition("\n") for entry in listing.split("\0") if entry)
    remotes = [parse_remote(key[len("remote.") : -len(".url")], url) for key, _, url in entries]
    return sorted(remotes, key=lambda remote: (remote.name != "origin", remote.name == "upstream"))


def parse_remote(name: str, url: str) -> Remote:
    url, _, _ = split_address(url.strip())
    if not url.startswith(("file:", "/", ".")):
        for form in _FORMS:
            if (match := form.fullmatch(url)) and (path := _tidy(match["path"])):
                address = f"{match['host'].lower()}/{path}"
                for spelling, plain in _SPELLINGS:
                    address = re.sub(spelling, plain, address)
                host, _, path = address.partition("/")
                scheme, port = (match.groupdict().get(part) or "" for part in ("scheme", "port"))
                usual = _USUAL_PORTS.get(scheme.lower())
                port = "" if port == (usual or "22") else port
                return Remote(name, host, path, not usual, port, scheme.lower() == "http")
    return Remote(name, None, "" if "@" in url else _tidy(url).rpartition("/")[2])


def _tidy(path: str) -> str:
    parts = one_line(unquote(path)).split("/")
    path = "/".join(part for part in parts if part not in ("", ".", "..", "~", ".git"))
    return path.removesuffix(".git")


def short_address(argument: str) -> str:
    """An address as `host/path`, for messages. A path is left as it is."""
    if os.path.isdir(argument) or not re.search(r"://|:.*@|@.*:", argument):
        return argument
    if argument.startswith("file:///"):
        return argument
    remote = parse_remote("", argument)
    return remote.shown if remote.host else "(an address)"
