"""Keeps a bare clone of each address up to date."""

import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from urllib.parse import unquote

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import split_address
from profilehouse.sources.git.git import LARGEST_FILE, Git
from profilehouse.sources.git.remotes import parse_remote, read_remotes
from profilehouse.sources.git.transfer import PROTOCOLS, Transfer
from profilehouse.transforms.people.hashes import digest

# Neither an account, a host nor a path may start like an option.
_FETCHABLE = re.compile(
    rf"(?:{'|'.join(PROTOCOLS)})://(?:(?!-)[^/]*@)?(?![^/]*@)[\w/\[].*"
    r"|(?:\w[\w.+-]*@)?(?:\w[\w.-]+|\[[0-9a-fA-F:]+\]):(?![:-]|//)[^@]+"
)
_FETCH = ("fetch", "--progress", "--prune", "--no-write-fetch-head", "--update-shallow")
_TAGS = "+refs/tags/*:refs/tags/*"
_NO_HEAD = "couldn't find remote ref HEAD"


@dataclass(frozen=True)
class Address:
    public: str  # Without credentials. Only this is stored.
    private: str = field(repr=False)

    def clone_in(self, clones: Path) -> Path:
        """The SSH and HTTPS addresses of one repository share a clone, on their usual ports."""
        remote = parse_remote("", self.public)
        name = re.sub(r"[^\w.-]+", "-", remote.path.rpartition("/")[2])[:60].strip(".")
        place = digest(remote.address if remote.host else self.public, length=12)
        folder = f"{place}-{remote.port}" if remote.port else place
        return clones / folder / f"{name or 'repository'}.git"


def is_address(text: str) -> bool:
    return not os.path.isdir(os.path.expanduser(text)) and bool(re.match(r"[^/\\]{2,}:", text))


def parse_address(text: str) -> Address:
    private = re.sub(r"^\w+://", lambda scheme: scheme[0].lower(), text)
    public, _, _ = split_address(private)
    if _FETCHABLE.fullmatch(unquote(public)) and text.isprintable():
        return Address(public, private if "://" in private else public)
    raise ProfilehouseError(
        "this is neither a folder nor an address that can be fetched. Give the top folder of a "
        "clone, or an address such as https://host/owner/name or git@host:owner/name."
    )


def fetch(address: Address, clone: Path, on_percent: Callable[[int], None], stop: Event) -> None:
    """Brings the tags, and the branch that is the default now. A first clone appears only whole."""
    _move_to_its_port(clone)
    transfer = Transfer(address.private, clone.parent, on_percent, stop)
    if clone.is_dir() and Git(clone).ask("for-each-ref", "refs/heads/"):
        _update(clone, address.public, transfer)
        return
    partial = clone.with_name(".partial")
    shutil.rmtree(clone.parent, ignore_errors=True)
    try:
        options = ("--progress", "--bare", "--single-branch", "--template=")
        transfer.run("clone", *options, "--", address.public, str(partial))
        _update(partial, address.public, transfer)
        partial.rename(clone)
    except BaseException:
        shutil.rmtree(clone.parent, ignore_errors=True)
        raise


def _update(clone: Path, address: str, transfer: Transfer) -> None:
    # Tidying up is silent and can be slow, so it is done apart.
    command = (f"--git-dir={clone}", *_FETCH, "--no-auto-gc", "--", address, _TAGS)
    branch = Git(clone).ask("symbolic-ref", "HEAD") or "HEAD"
    try:
        transfer.run(*command, f"+HEAD:{branch}")
    except ProfilehouseError as error:
        if _NO_HEAD not in str(error):
            raise
        # The remote's HEAD names a branch that was never pushed. Ours is then chosen as by path.
        transfer.run(*command, "+refs/heads/*:refs/heads/*")
    settings = ("-c", "gc.autoDetach=false", "-c", f"core.bigFileThreshold={LARGEST_FILE}")
    Git(clone).ask(*settings, "gc", "--auto", "--quiet")


def _move_to_its_port(clone: Path) -> None:
    """Version 0.1 kept the clone of an address with a port where the one without belongs."""
    place = clone.parent.with_name(clone.parent.name.partition("-")[0])
    if (old := place / clone.name).is_dir():
        for remote in read_remotes(Git(old), old)[:1]:
            new = place.with_name(f"{place.name}-{remote.port}")
            if remote.port and not new.exists():
                place.rename(new)
