"""Tell cheaply whether a reading is out of date. Imports nothing heavy."""

from datetime import date

from profilehouse.sources.git.branches import Branch
from profilehouse.sources.git.clones import Clone
from profilehouse.sources.git.mailmap import Mailmap, read_mailmap
from profilehouse.sources.git.registry import Repository
from profilehouse.sources.git.text import digest

# Raise this when extraction would record a commit differently: every history is then read anew.
EXTRACTOR = "4"


def reading_digest(
    clone: Clone,
    branch: Branch,
    repository: Repository,
    mailmap: Mailmap | None = None,
    *,
    since: date | None = None,
    until: date | None = None,
) -> str:
    """A hash of all that a reading depends on, after the extractor's version and a dash."""
    shallow = clone.git_dir / "shallow"
    # A partial clone gets one of these whenever it fetches files that it lacked.
    fetched = sorted(path.name for path in clone.git_dir.glob("objects/pack/*.promisor"))
    inputs = (
        branch.head,
        repository.key,
        repository.name,
        clone.url or "",
        (mailmap or read_mailmap(clone, branch)).text,
        f"{since} {until}",
        shallow.read_bytes().hex() if shallow.is_file() else "",
        clone.tag_listing,
        *fetched,
    )
    return f"{EXTRACTOR}-{digest(*inputs)}"
