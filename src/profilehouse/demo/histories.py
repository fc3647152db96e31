"""Invents the commits of the projects in projects.toml."""

import tomllib
from collections.abc import Iterator
from datetime import datetime, timedelta
from importlib.resources import files
from random import Random
from typing import Any, NamedTuple

from profilehouse.demo.world import name_of, seeded

Entry = dict[str, Any]

PLAN: Entry = tomllib.loads(files(__package__).joinpath("projects.toml").read_text("utf-8"))
_YEARS = 3
_FIRST_VISITOR = 500_001  # Far past the people who have pages.
_VISITORS = 12
_BOT = "tidy-deps[bot] <77+tidy-deps[bot]@users.noreply.github.com>"


class InventedCommit(NamedTuple):
    author: str
    when: datetime
    message: str
    files: dict[str, str]
    tag: str = ""


def invent_history(project: Entry, seed: int, end: datetime) -> Iterator[InventedCommit]:
    writer = _Writer(project, seed)
    step = timedelta(days=365 * _YEARS) / project["commits"]
    last = None
    for number in range(project["commits"]):
        when = (end - step * (project["commits"] - number)).replace(microsecond=0)
        if number % 45 == 1:
            path, text = project["manifest"]
            yield InventedCommit(
                _BOT, when, "chore: update dependencies", {path: text + "\n" * number}
            )
        elif number % 40 == 20 and "releaser" in project:
            yield writer.release(f"v1.{number // 40}.0", when)
        elif number % 70 == 69 and last and writer.before:
            yield writer.revert(last, when)
        else:
            yield (last := writer.commit(when))


class _Writer:
    def __init__(self, project: Entry, seed: int) -> None:
        self._project, self._seed = project, seed
        self._rng: Random = seeded(seed, "history", project["name"])
        self._functions: dict[str, list[str]] = {}
        self.before: dict[str, list[str]] = {}  # The files that the last commit changed.

    def commit(self, when: datetime) -> InventedCommit:
        rng, day = self._rng, f"{when:%Y-%m-%d}"
        choices = [
            (area, who, weight)
            for area in self._project["areas"]
            for who, weight in area["people"].items()
            if who == "visitor" or _is_there(PLAN["people"][who], day)
        ]
        ((area, who, _),) = rng.choices(choices, [weight for *_, weight in choices])
        topic, folder = rng.choice(area["topics"]), area["path"].split("/")[1]
        (kind,) = rng.choices(list(PLAN["subjects"]), (5, 4, 1))
        paths = [area["path"], *[self._project["test"]] * (rng.random() < 0.55)]
        paths = [path.format(area=folder, topic=topic) for path in paths]
        self.before = {path: [*self._functions.get(path, ())] for path in paths}
        for path in paths:
            self._edit(path, area["imports"], topic, is_growing=kind == "feat")
        author, trailer = self._signed(who, day)
        subject = rng.choice(PLAN["subjects"][kind]).format(topic=topic)
        return InventedCommit(
            author, when, f"{kind}({folder}): {subject}\n\n{trailer}", self._texts()
        )

    def release(self, version: str, when: datetime) -> InventedCommit:
        author = PLAN["people"][self._project["releaser"]]["signatures"][0][1]
        files = {"VERSION": f"{version}\n", "CODEOWNERS": self._project["owners"]}
        return InventedCommit(author, when, f"Release {version}", files, version)

    def revert(self, commit: InventedCommit, when: datetime) -> InventedCommit:
        self._functions |= self.before
        subject, _, trailers = commit.message.partition("\n")
        return InventedCommit(commit.author, when, f'Revert "{subject}"\n{trailers}', self._texts())

    def _texts(self) -> dict[str, str]:
        return {path: "\n".join(self._functions[path]) for path in self.before}

    def _edit(self, path: str, imports: list[str], topic: str, *, is_growing: bool) -> None:
        heading = "".join(self._project["import"].format(module=module) for module in imports)
        functions = self._functions[path] = self._functions.get(path) or [heading]
        for _ in range(self._rng.randint(2, 8) if is_growing else self._rng.randint(1, 2)):
            number = self._rng.randrange(10**5)
            code = self._project["code"].format(name=f"{topic}_{number}", number=number)
            place = self._rng.randint(1, len(functions))
            functions[place : place + (not is_growing)] = [code]

    def _signed(self, who: str, day: str) -> tuple[str, str]:
        """The author, and a trailer."""
        if who == "visitor":
            number = _FIRST_VISITOR + 2 * self._rng.randrange(_VISITORS)
            return f"{name_of(self._seed, number)} <visitor{number}@example.com>", ""
        person = PLAN["people"][who]
        begun = {key: person[key][1] for key in _CHANGES if key in person and person[key][0] <= day}
        usable = [signature for since, signature in person["signatures"] if since <= day]
        author = begun.get("new_job") or self._rng.choice(usable)
        if "agent" in begun and self._rng.random() < 0.6:
            return begun["agent"], f"Co-authored-by: {author}"
        return author, begun.get("assistant", "") * (self._rng.random() < 0.5)


_CHANGES = ("new_job", "agent", "assistant")


def _is_there(person: Entry, day: str) -> bool:
    return bool(person["signatures"][0][0] <= day <= person.get("left", "9999"))
