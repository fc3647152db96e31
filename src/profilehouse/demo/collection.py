"""Folders of invented pages, as untidy as real collections."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta
from pathlib import Path
from random import Random

from profilehouse.demo.careers import FIRST_CAPTURE
from profilehouse.demo.profiles import InventedProfile, invent_profile
from profilehouse.demo.render import render_blank_line, render_hoisted, render_prose_only
from profilehouse.demo.world import seeded

# A collection is saved at the end of a month; its other captures are up to a quarter older.
_COLLECTION_WEEK = 13
_CUT_SHARE = 1 / 3
_HOISTED_SHARE = 0.3
_STALE_SHARE = 0.05
_PAGES_PER_RECAPTURE = 10
_PAGES_PER_DUPLICATE = 60
_PAGES_PER_PROSE_ONLY = 90


def write_collection(folder: Path, pages: int, seed: int = 0, *, name: str | None = None) -> None:
    """Write that many pages, some cut, recaptured, repeated or useless. `name` names everyone."""
    folder.mkdir(parents=True, exist_ok=True)
    for index, (_, text) in enumerate(_collection(pages, seed, name)):
        _write_page(folder, seed, index, text)


def write_dated_collection(folder: Path, pages: int, seed: int = 0) -> datetime:
    """Pages that all load, and the day they were saved. A crawl holds and dates the older ones."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "older-captures.jsonl").open("w", encoding="utf-8") as crawl:
        for index, (week, text) in enumerate(_collection(pages, seed, None, is_tidy=True)):
            if week == _COLLECTION_WEEK:
                _write_page(folder, seed, index, text)
            else:
                crawl.write(json.dumps({"date": _day_of(week).isoformat(), "text": text}) + "\n")
    return _day_of(_COLLECTION_WEEK)


def write_page_for_git(folder: Path, pages: int, seed: int) -> InventedProfile:
    """One more page, of somebody who works only on a repository that nobody else's page names."""
    profile = invent_profile(seed, pages, pages, _COLLECTION_WEEK)
    first, last = profile.months[-1].month, profile.months[0].month
    card = replace(profile.cards[0], repo="quillfeather/notes", first_month=first, last_month=last)
    card = replace(card, active_months=profile.active_months)
    profile = replace(profile, name="Isaura Quillfeather", cards=(card,))
    _write_page(folder, seed, pages, render_blank_line(profile, footer=True))
    return profile


def _day_of(week: int) -> datetime:
    return datetime.combine(FIRST_CAPTURE + timedelta(weeks=week), time())


def _write_page(folder: Path, seed: int, index: int, text: str) -> None:
    (folder / f"page-{seed}-{index:06}.txt").write_bytes(text.encode())


def write_week(folder: Path, people: int, week: int, seed: int = 0) -> None:
    """Write one capture of each person. Different weeks can share a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    rng = seeded(seed, "week", week)
    for number in range(people):
        text = _as_saved(rng, invent_profile(seed, number, people, week))
        (folder / f"week-{week:02}-person-{seed}-{number:06}.txt").write_bytes(text.encode())


def _collection(
    pages: int, seed: int, name: str | None, *, is_tidy: bool = False
) -> Iterator[tuple[int, str]]:
    """Each page, after the week in which it was captured."""
    rng = seeded(seed, "collection")
    people, week, text = 0, 0, ""

    def capture(number: int, is_old: bool) -> InventedProfile:
        nonlocal week
        week = rng.randrange(_COLLECTION_WEEK) if is_old else _COLLECTION_WEEK
        profile = invent_profile(seed, number, pages, week)
        return profile if name is None else replace(profile, name=name)

    for index in range(pages):
        if index % _PAGES_PER_DUPLICATE == 14:
            pass  # The page before is saved again.
        elif index % _PAGES_PER_PROSE_ONLY == 27 and not is_tidy:
            text = render_prose_only(capture(rng.randrange(people), is_old=True))
        elif index % _PAGES_PER_RECAPTURE == 9:
            text = _as_saved(rng, capture(rng.randrange(people), is_old=True))
        else:
            text = _as_saved(rng, capture(people, is_old=rng.random() < _STALE_SHARE))
            people += 1
        yield week, text


def _as_saved(rng: Random, profile: InventedProfile) -> str:
    if rng.random() < _HOISTED_SHARE:
        text = render_hoisted(profile)
    else:
        text = render_blank_line(profile, footer=rng.random() < 0.7)
    if rng.random() >= _CUT_SHARE:
        return text
    # Anywhere after the commit total, so that the page still counts as a capture.
    return text[: rng.randrange(text.index("\nLines of code\n"), len(text))]
