"""Captures' texts to frames. A capture's rows depend on its text and the word lists alone."""

import polars as pl

from profilehouse.schemas import frames as tables
from profilehouse.schemas import git, pages
from profilehouse.transforms.git_profile import add_git_profile, is_json
from profilehouse.transforms.kept_text import short_hash, skeleton_of
from profilehouse.transforms.names import is_bot, name_key
from profilehouse.transforms.pages.figures import SCORES
from profilehouse.transforms.pages.parse import parse_page
from profilehouse.transforms.pages.record import Listing, NotAProfileError, Page
from profilehouse.transforms.rows import Frames, Rows, packed
from profilehouse.transforms.skills.vocabulary import Vocabulary

_TOTALS = ("commits", "features", "bugs", "feature_pct", "lines_of_code", "active_months")


class Flattener:
    """Takes captures one at a time, and gives their frames together."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.rows = Rows()
        self._vocabulary = vocabulary
        self._passage_ids: dict[str | None, int | None] = {None: None}

    def add(self, capture: int, text: str, content_hash: str | None) -> None:
        """`content_hash` is None for a capture whose text the warehouse already keeps."""
        skeleton, passage_ids = text, ""
        try:
            if is_json(text):
                reason = add_git_profile(self.rows, capture, text)
            else:
                page = parse_page(text, self._vocabulary)
                skeleton, passage_ids = self._add_passages(capture, page)
                self._add_page(capture, page)
                reason = page.cut and f"the page is cut short: {page.cut}. What is whole loaded"
            outcome = ("partial" if reason else "loaded", reason)
        except NotAProfileError as error:
            outcome = ("rejected", str(error))
        except Exception as error:  # One bad file costs only that file, even if the fault is ours.
            outcome = ("rejected", f"the parser failed ({type(error).__name__}). Please report it")
        self.rows["outcomes"].append((capture, *outcome))
        if content_hash:
            self.rows["captures"].append((capture, content_hash, skeleton, passage_ids))

    def frames(self) -> Frames:
        frames = {
            table: self.rows.frame(table)
            for table in tables.ALL_FRAMES
            if table is not tables.SPELLINGS
        }
        return frames | {tables.SPELLINGS: self._spellings(frames)}

    def _add_passages(self, capture: int, page: Page) -> tuple[str, str]:
        skeleton, passages = skeleton_of(page.text, page.passages)
        ids = []
        for passage in passages:
            if (passage_id := self._passage_ids.get(passage)) is None:
                passage_id = self._passage_ids[passage] = short_hash(passage)
                self.rows["passages"].append((capture, passage_id, passage))
            ids.append(passage_id)
        return skeleton, "\n".join(map(str, ids))

    def _add_page(self, capture: int, page: Page) -> None:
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
