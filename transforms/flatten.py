"""Captures' texts to frames. A capture's rows depend on its text and the word lists alone."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from profilehouse.schemas.pages import frames as tables
from profilehouse.schemas.pages.parsed import REPOS, SKILLS
from profilehouse.schemas.spellings import SPELLINGS
from profilehouse.transforms.git.profile_files import is_json, parse_profile
from profilehouse.transforms.kept_text import short_hash, skeleton_of
from profilehouse.transforms.pages.figures import SCORES
from profilehouse.transforms.pages.parse import parse_pages
from profilehouse.transforms.pages.record import Card, Listing, NotAProfileError, Page
from profilehouse.transforms.people.names import is_bot, name_key
from profilehouse.transforms.rows import Frames, Row, Rows, packed
from profilehouse.transforms.skills.vocabulary import Vocabulary

_FIGURES = (
    *("commits", "features", "bugs", "feature_pct", "lines_of_code", "active_months"),
    *("network_size", "organization_size", "shared_repo_size"),
)
_SHALLOW = "it was read from a shallow clone, so its totals are low. Fetch the whole history"


class Text(NamedTuple):
    capture: int
    text: str
    content_hash: str | None  # None if the warehouse already keeps the text.


class Flattener:
    """Takes captures some at a time, and gives their frames together."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.rows = Rows()
        self._vocabulary = vocabulary
        self._passage_ids: dict[str | None, int | None] = {None: None}

    def add(self, texts: Sequence[Text]) -> None:
        pages = [text for text in texts if not is_json(text.text)]
        parsed = parse_pages((page.text for page in pages), self._vocabulary)
        for text, page in zip(pages, parsed, strict=True):
            if isinstance(page, Page):
                self._add_page(text, page)
            else:
                self._reject(text, page)
        for text in texts:
            if is_json(text.text):
                self._add_git_profile(text)
        self.rows.settle()

    def _add_git_profile(self, text: Text) -> None:
        """It is only checked here. pipeline/git/profile_files.py makes a reading of it."""
        try:
            profile = parse_profile(text.text)
        except Exception as error:
            return self._reject(text, error)
        own = {"capture_id": text.capture}
        self.rows["profile_files"].append(own | {"repo_key": profile["repo_key"]})
        self.rows["issues"] += [own | {"line": None} | note for note in profile["notes"]]
        reason = _SHALLOW if profile["is_shallow"] else None
        return self._add_outcome(text, "partial" if reason else "loaded", reason, text.text)

    def _reject(self, text: Text, error: Exception) -> None:
        ours = f"the parser failed ({type(error).__name__}). Please report it"
        reason = str(error) if isinstance(error, NotAProfileError) else ours
        self._add_outcome(text, "rejected", reason, text.text)

    def _add_outcome(
        self, text: Text, status: str, reason: str | None, skeleton: str, passage_ids: str = ""
    ) -> None:
        self.rows["outcomes"].append(
            {"capture_id": text.capture, "status": status, "reason": reason}
        )
        if text.content_hash:
            self.rows["captures"].append(
                {
                    "capture_id": text.capture,
                    "content_hash": text.content_hash,
                    "skeleton": skeleton,
                    "passage_ids": passage_ids,
                }
            )

    def frames(self) -> Frames:
        frames = {
            table: self.rows.frame(table) for table in tables.ALL_FRAMES if table is not SPELLINGS
        }
        return frames | {SPELLINGS: self._spellings(frames)}

    def _add_passages(self, capture: int, page: Page) -> tuple[str, str]:
        ids = []
        for _, passage in page.passages:
            if (passage_id := self._passage_ids.get(passage)) is None:
                passage_id = self._passage_ids[passage] = short_hash(passage)
                self.rows["passages"].append(
                    {"capture_id": capture, "passage_id": passage_id, "passage": passage}
                )
            ids.append(passage_id)
        return skeleton_of(page.text, page.passages), "\n".join(map(str, ids))

    def _add_page(self, text: Text, page: Page) -> None:
        reason = page.cut and f"the page is cut short: {page.cut}. What is whole loaded"
        kept = self._add_passages(text.capture, page)
        self._add_outcome(text, "partial" if reason else "loaded", reason, *kept)
        self._add_rows(text.capture, page)

    def _add_rows(self, capture: int, page: Page) -> None:
        rows, ids = self.rows, self._passage_ids
        rows["contributors"].append(_contributor_row(capture, page, ids[page.summary]))
        rows["commits_per_month"] += [
            {
                "capture_id": capture,
                "month": number,
                "commits": month.commits,
                "features": month.features,
                "narrative_id": ids[month.narrative],
            }
            for number, month in page.months.items()
        ]
        rows["repos"] += [_card_row(capture, card) for card in page.cards]
        if page.languages or page.skills:
            rows["skills"].append(
                {
                    "capture_id": capture,
                    "languages": _items(page.languages),
                    "skills": _items(page.skills),
                }
            )
        if page.scores:
            scores = {column: page.scores.get(column) for column in SCORES.values()}
            rows["quality_metrics"].append({"capture_id": capture, **scores})
        rows["issues"] += [{"capture_id": capture, **issue._asdict()} for issue in page.issues]

    def _spellings(self, frames: Frames) -> pl.DataFrame:
        lists = pl.concat(
            frames[table][kind].alias("skill")
            for table in (SKILLS, REPOS)
            for kind in ("languages", "skills")
        )
        for skill in lists.explode().drop_nulls().unique():
            canonical = self._vocabulary.canonical(skill)
            is_language = self._vocabulary.is_language(canonical)
            self.rows["spellings"].append(
                {"skill": skill, "canonical_skill": canonical, "is_language": is_language}
            )
        return self.rows.frame(SPELLINGS)


def _contributor_row(capture: int, page: Page, summary_id: int | None) -> Row:
    return {column: page.figures.get(column) for column in _FIGURES} | {
        "capture_id": capture,
        "name": page.name,
        "name_key": name_key(page.name),
        "summary_id": summary_id,
        "organization": page.organization,
        "members": packed(page.members),
        "mentions": packed(page.mentions),
        "opening_key": short_hash(page.opening),
        "is_bot": is_bot(page.name),
        "has_all_months": page.has_all_months,
        "has_all_repos": page.has_all_repos,
    }


def _card_row(capture: int, card: Card) -> Row:
    return {
        "capture_id": capture,
        "repo": card.repo,
        "first_month": card.first_month,
        "last_month": card.last_month,
        "active_months": card.active_months,
        "languages": _items(card.languages),
        "skills": _items(card.skills),
    }


def _items(listing: Listing | None) -> str | None:
    return packed(listing.items) if listing else None
