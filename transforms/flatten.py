"""Captures' texts to frames. A capture's rows depend on its text and the word lists alone."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from profilehouse.schemas import frames as tables
from profilehouse.schemas import pages
from profilehouse.schemas.git import profile_files as git
from profilehouse.transforms.git.profile_files import add_git_profile, is_json
from profilehouse.transforms.kept_text import short_hash, skeleton_of
from profilehouse.transforms.pages.figures import SCORES
from profilehouse.transforms.pages.parse import parse_pages
from profilehouse.transforms.pages.record import Listing, NotAProfileError, Page
from profilehouse.transforms.people.names import is_bot, name_key
from profilehouse.transforms.rows import Frames, Rows, packed
from profilehouse.transforms.skills.vocabulary import Vocabulary

_TOTALS = ("commits", "features", "bugs", "feature_pct", "lines_of_code", "active_months")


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

    def _add_git_profile(self, text: Text) -> None:
        try:
            shortfall = add_git_profile(self.rows, text.capture, text.text)
        except Exception as error:
            self._reject(text, error)
        else:
            self._add_outcome(text, "partial" if shortfall else "loaded", shortfall, text.text)

    def _reject(self, text: Text, error: Exception) -> None:
        ours = f"the parser failed ({type(error).__name__}). Please report it"
        reason = str(error) if isinstance(error, NotAProfileError) else ours
        self._add_outcome(text, "rejected", reason, text.text)

    def _add_outcome(
        self, text: Text, status: str, reason: str | None, skeleton: str, passage_ids: str = ""
    ) -> None:
        self.rows["outcomes"].append((text.capture, status, reason))
        if text.content_hash:
            self.rows["captures"].append((text.capture, text.content_hash, skeleton, passage_ids))

    def frames(self) -> Frames:
        frames = {
            table: self.rows.frame(table)
            for table in tables.ALL_FRAMES
            if table is not tables.SPELLINGS
        }
        return frames | {tables.SPELLINGS: self._spellings(frames)}

    def _add_passages(self, capture: int, page: Page) -> tuple[str, str]:
        ids = []
        for _, passage in page.passages:
            if (passage_id := self._passage_ids.get(passage)) is None:
                passage_id = self._passage_ids[passage] = short_hash(passage)
                self.rows["passages"].append((capture, passage_id, passage))
            ids.append(passage_id)
        return skeleton_of(page.text, page.passages), "\n".join(map(str, ids))

    def _add_page(self, text: Text, page: Page) -> None:
        reason = page.cut and f"the page is cut short: {page.cut}. What is whole loaded"
        kept = self._add_passages(text.capture, page)
        self._add_outcome(text, "partial" if reason else "loaded", reason, *kept)
        self._add_rows(text.capture, page)

    def _add_rows(self, capture: int, page: Page) -> None:
        rows, figure, ids = self.rows, page.figures.get, self._passage_ids
        rows["contributors"].append(
            (
                *(capture, page.name, name_key(page.name), ids[page.summary]),
                *map(figure, _TOTALS),
                *(figure("network_size"), page.organization),
                *(figure("organization_size"), figure("shared_repo_size")),
                *(packed(page.members), packed(page.mentions), short_hash(page.opening)),
                *(is_bot(page.name), page.has_all_months, page.has_all_repos),
            )
        )
        rows["commits_per_month"] += [
            (capture, number, month.commits, month.features, ids[month.narrative])
            for number, month in page.months.items()
        ]
        rows["repos"] += [
            (
                *(capture, card.repo, card.first_month, card.last_month, card.active_months),
                *(_items(card.languages), _items(card.skills)),
            )
            for card in page.cards
        ]
        if page.languages or page.skills:
            rows["skills"].append((capture, _items(page.languages), _items(page.skills)))
        if page.scores:
            rows["quality_metrics"].append((capture, *map(page.scores.get, SCORES.values())))
        rows["issues"] += [(capture, *issue) for issue in page.issues]

    def _spellings(self, frames: Frames) -> pl.DataFrame:
        lists = pl.concat(
            frames[table][kind].alias("skill")
            for table in (pages.SKILLS, pages.REPOS, git.GIT_COMMITS)
            for kind in ("languages", "skills")
        )
        for skill in lists.explode().drop_nulls().unique():
            canonical = self._vocabulary.canonical(skill)
            self.rows["spellings"].append(
                (skill, canonical, self._vocabulary.is_language(canonical))
            )
        return self.rows.frame(tables.SPELLINGS)


def _items(listing: Listing | None) -> str | None:
    return packed(listing.items) if listing else None
