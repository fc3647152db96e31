"""The forges that a run names, and which token may go to which."""

import ipaddress
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.remotes import Remote, parse_remote

GITHUB_COM = "github.com"
_GITHUB_COM_VARIABLES = ("GH_TOKEN", "GITHUB_TOKEN")
# For each kind, the variables whose token goes to the first other host that is named.
_VARIABLES = {
    "github": ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"),
    "gitea": ("GITEA_TOKEN",),
}
_ADDRESS = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?(?:/[\w.~-]+)*", re.I)


@dataclass(frozen=True)
class Host:
    """It holds the names of variables and never a token, so it is safe to show and to store."""

    kind: str
    address: str
    variables: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """With the port, if it has one."""
        return urlsplit(self.address).netloc

    @property
    def hostname(self) -> str:
        return urlsplit(self.address).hostname or ""

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(self.hostname).is_loopback
        return self.hostname == "localhost"

    @property
    def is_private(self) -> bool:
        """Nobody on the way to it can read a token."""
        return self.address.startswith("https:") or self.is_loopback

    @property
    def variable(self) -> str | None:
        """The one whose token it gets."""
        given = (name for name in self.variables if os.environ.get(name, "").strip())
        return next(given, None) if self.is_private else None

    def token(self) -> str | None:
        token = self.variable and os.environ[self.variable].strip()
        if token and not re.fullmatch(r"[!-~]+", token):
            raise ProfilehouseError(f"{self.variable} holds a space or a sign that no token has.")
        return token

    def path_of(self, remote: Remote) -> str | None:
        """The repository as owner/name, if it is on this host. SSH has a port of its own."""
        own = parse_remote("", f"{self.address}/x")
        if remote.host != own.host or not (remote.is_ssh or remote.port == own.port):
            return None
        path = remote.path if remote.is_ssh else remote.path.removeprefix(own.path[:-1])
        return path if re.fullmatch(r"[\w.-]+/[\w.-]+", path) else None

    def serves(self, address: str) -> bool:
        """Whether git would fetch the address from this host, and it has no login of its own."""
        return address.lower().startswith(f"{self.address.lower()}/") and not re.search(
            "[@?]", address
        )

    def with_token(self, address: str) -> str:
        return address.replace("://", f"://x-access-token:{quote(self.token() or '', safe='')}@", 1)

    def refusal(self, cause: str, permission: str) -> str:
        """What to do about a token that is missing or refused."""
        if self.variable:
            return f"{cause}. The token in {self.variable} must be valid, and have {permission}."
        if not self.variables:
            return f"{cause}. Name the forge with --forge KIND={self.address}, to send it a token."
        if not self.is_private:
            return f"{cause}. No token is sent over plain HTTP. Give --forge an https:// address."
        return f"{cause}. Set {' or '.join(self.variables)} to a token that has {permission}."


def named_hosts(options: Sequence[str]) -> list[Host]:
    """From the values of --forge, each KIND or KIND=ADDRESS."""
    hosts: dict[str, Host] = {}
    for option in options:
        kind, address = _kind_and_address(option)
        name = urlsplit(address).netloc
        is_first = all(one.kind != kind or one.name == GITHUB_COM for one in hosts.values())
        own = f"{_VARIABLES[kind][0]}_{_spelt_as_variable(name)}"
        variables = (own, *_VARIABLES[kind]) if is_first else (own,)
        host = Host(kind, address, _GITHUB_COM_VARIABLES if name == GITHUB_COM else variables)
        if (earlier := hosts.setdefault(name, host)).kind != kind or earlier.address != address:
            raise ProfilehouseError(f"--forge names {name} in two ways. Name it once.")
    return list(hosts.values())


def owner_on_host(address: str, hosts: Sequence[Host]) -> tuple[Host, str]:
    """From a value of --git-org. A host that --forge does not name is asked without a token."""
    address = _plain(address, "--git-org")
    name = urlsplit(address).netloc
    host = next((one for one in hosts if one.name == name), None)
    if not host and name == GITHUB_COM:
        (host,) = named_hosts(["github"])
    host = host or Host("gitea", address.rpartition("/")[0])
    path = urlsplit(address).path.removeprefix(urlsplit(host.address).path)
    if not (owner := re.fullmatch(r"(?:/orgs)?/([^/]+)(?:/repositories)?", path)):
        raise ProfilehouseError(
            f"--git-org {address} names no organization or user. Give an address such as "
            "https://github.com/prometheus, or give one repository to --git."
        )
    return host, owner[1]


def _kind_and_address(option: str) -> tuple[str, str]:
    kind, _, address = option.partition("=")
    if (kind := kind.strip().lower()) not in _VARIABLES:
        kinds = " or ".join(_VARIABLES)
        raise ProfilehouseError(f"--forge takes KIND or KIND=ADDRESS, where KIND is {kinds}.")
    if not address and kind != "github":
        raise ProfilehouseError(f"--forge {kind} needs its address: --forge {kind}=https://HOST")
    address = _plain(address or GITHUB_COM, "--forge")
    if urlsplit(address).netloc in (GITHUB_COM, f"api.{GITHUB_COM}"):
        if kind != "github":
            raise ProfilehouseError(f"{GITHUB_COM} is no {kind}. Give --forge github.")
        return kind, f"https://{GITHUB_COM}"
    return kind, re.sub(r"/api(/(v\d|graphql))?$", "", address)


def _plain(address: str, option: str) -> str:
    """The message leaves the address out, since what is wrong with it may be a token."""
    address = address.strip().rstrip("/")
    address = address if "://" in address else f"https://{address}"
    if not _ADDRESS.fullmatch(address):
        raise ProfilehouseError(
            f"{option} takes a web address with no login, token or query in it, such as "
            "https://git.example.com. Tokens come from the environment."
        )
    parts = urlsplit(address)
    name = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{GITHUB_COM if name == f'www.{GITHUB_COM}' else name}{parts.path}"


def _spelt_as_variable(name: str) -> str:
    """A dash becomes two underscores, so that a-b.example does not get a.b.example's token."""
    return re.sub(r"\W", "_", name.replace("-", "__")).upper()
