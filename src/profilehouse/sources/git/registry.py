"""Give each repository a key and a name that last from one reading to the next."""

import itertools
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from profilehouse.sources.git.clones import Clone
from profilehouse.sources.git.state import STATE_FOLDER, read_json, write_json
from profilehouse.sources.git.text import digest, one_line, storable_name
from profilehouse.sources.git.traits import Sighting, Traits, traits_of

GIVEN_TWICE = "it was given twice, and the fuller history counts."
_SIGHTINGS = 20


@dataclass(frozen=True)
class Repository:
    key: str
    name: str
    traits: Traits
    sightings: tuple[tuple[str, str], ...] = ()
    """The clones that were last read, each with its head. The present one comes last."""

    @property
    def clone_key(self) -> str | None:
        return self.sightings[-1][0] if self.sightings else None

    @property
    def former_heads(self) -> list[str]:
        """Where the present clone was when it was read before."""
        return [head for clone, head in self.sightings[:-1] if clone == self.clone_key]

    @property
    def folder(self) -> str:
        slug = re.sub(r"[^a-z0-9]+", "-", self.name.lower())[:60].strip("-")
        return f"{slug or 'repo'}-{self.key[:8]}"


class Registry:
    """The repositories that have been read into one output folder."""

    def __init__(self, out: Path) -> None:
        self._out = out.resolve()
        self._path = out / STATE_FOLDER / "repositories"
        self._known: dict[str, Repository] = {}
        self._read_now: set[str] = set()
        self._last_read = datetime.min.replace(tzinfo=UTC)
        with suppress(TypeError, KeyError, ValueError):
            saved = read_json(self._path)
            self._last_read = datetime.fromisoformat(saved["last_read"])
            for key, name, traits, *sightings in saved["repositories"]:
                self._known[key] = Repository(
                    key, name, Traits(**traits), (*map(tuple, sightings),)
                )

    def recognise(
        self, clone: Clone, head: str, name: str | None = None, *, is_ours: bool = False
    ) -> Repository:
        """`name` is the user's own for it, if they gave one. Our clone stands for its address."""
        traits = traits_of(clone, head, self._out, (each.traits for each in self._known.values()))
        earlier = self._earlier(Sighting(clone, traits, self._out))
        key = earlier.key if earlier else self._new_key(traits)
        taken = {other.name.casefold() for other in self._known.values() if other.key != key}
        names = _names_for(clone, key, name)
        name = next(one for one in names if one.casefold() not in taken)
        if earlier and self.was_read_now(earlier):  # Given twice, it keeps the first name.
            name = earlier.name
        return Repository(key, name, traits, _sightings(earlier, traits, is_ours))

    def was_read_now(self, repository: Repository) -> bool:
        return repository.key in self._read_now

    def remember(self, repository: Repository) -> None:
        self._known[repository.key] = repository
        self._read_now.add(repository.key)

    @property
    def known(self) -> Mapping[str, Repository]:
        return self._known

    def forget(self, key: str) -> None:
        del self._known[key]
        self.save()

    def next_read_at(self) -> datetime:
        """Later than every earlier reading, even if the clock has been set back."""
        self._last_read = max(datetime.now(UTC), self._last_read + timedelta(microseconds=1))
        return self._last_read

    def save(self) -> None:
        rows = [
            (each.key, each.name, asdict(each.traits), *each.sightings)
            for each in self._known.values()
        ]
        write_json(self._path, {"last_read": self._last_read.isoformat(), "repositories": rows})

    def _earlier(self, sighting: Sighting) -> Repository | None:
        known = list(self._known.values())
        # A copy that is read beside its original is a fork or a mirror, not a move.
        unread = [each for each in known if not self.was_read_now(each)]
        clues = (
            (sighting.has_same_address, known),
            (sighting.is_same_clone, known),
            (sighting.has_other_port, known),
            (sighting.has_like_address, known),
            (sighting.is_in_same_place, known),
            (sighting.was_copied_from, unread),
        )
        return next((each for fits, among in clues for each in among if fits(each.traits)), None)

    def _new_key(self, traits: Traits) -> str:
        origin = traits.remote if traits.is_hosted else digest(traits.remote, traits.root)
        origin += traits.port or ""
        keys = (digest(origin, str(number)) for number in itertools.count())
        return next(key for key in keys if key not in self._known)


def _sightings(
    earlier: Repository | None, traits: Traits, is_ours: bool
) -> tuple[tuple[str, str], ...]:
    now = digest(traits.place) if is_ours else traits.inode, traits.head
    before = earlier.sightings if earlier else ()
    if earlier and not before:  # Version 0.1 noted only the last clone.
        then = earlier.traits
        is_same = then.inode == traits.inode or (is_ours and then.place == traits.place)
        before = ((now[0] if is_same else then.inode, then.head),)
    others = [each for each in before if each != now]
    return (*others[-_SIGHTINGS:], now)


def _names_for(clone: Clone, key: str, given: str | None) -> list[str]:
    """The plain name, then longer ones for when another repository has it."""
    remote = clone.remotes[0] if clone.remotes else None
    if given:
        names = [given if "/" in given else f"local/{given}"]
    elif remote and remote.host:
        short = remote.path if "/" in remote.path else f"{remote.host}/{remote.path}"
        names = [short, remote.shown]
    else:
        names = [f"local/{storable_name(one_line(clone.folder_name)) or 'repository'}"]
    return [*names, f"{names[0]}-{key[:6]}", f"{names[0]}-{key}"]
