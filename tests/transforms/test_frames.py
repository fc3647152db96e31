from datetime import date

import polars as pl
import pytest
from pages import page

from profilehouse.schemas.pages import frames, parsed
from profilehouse.transforms.flatten import Flattener, Text
from profilehouse.transforms.kept_text import text_of
from profilehouse.transforms.pages.normalize import normalize
from profilehouse.transforms.people.names import is_bot
from profilehouse.transforms.skills.vocabulary import load_vocabulary
from profilehouse.transforms.validate import validated

TEXTS = {1: normalize(page("Ada Fenn")).text, 2: normalize(page("Bo Linden")).text}


@pytest.fixture
def flat():
    flattener = Flattener(load_vocabulary())
    flattener.add([Text(capture, text, f"hash {capture}") for capture, text in TEXTS.items()])
    return flattener.frames()


def test_a_page_is_flattened_into_typed_rows(flat):
    months = flat[parsed.COMMITS_PER_MONTH].filter(capture_id=1).select("month", "commits")
    assert months.rows() == [(date(2025, 3, 1), 4), (date(2025, 1, 1), 2)]
    assert flat[parsed.REPOS].row(0, named=True)["skills"] == ["Caching", "Profiling"]


def test_prose_is_kept_once_and_gives_the_text_back(flat):
    passages = dict(flat[frames.PASSAGES].select("passage_id", "passage").rows())
    assert flat[frames.PASSAGES].height == 3
    for capture, _, skeleton, ids in flat[frames.CAPTURES].rows():
        assert text_of(skeleton, [passages[passage_id] for passage_id in ids]) == TEXTS[capture]


@pytest.mark.parametrize("is_switched_off", [False, True])
def test_a_row_that_fails_validation_rejects_its_capture_alone(flat, is_switched_off):
    from pandera.config import config_context

    wrong = pl.when(capture_id=2).then(-1).otherwise("commits").cast(pl.Int32).alias("commits")
    flat[parsed.COMMITS_PER_MONTH] = flat[parsed.COMMITS_PER_MONTH].with_columns(wrong)
    with config_context(validation_enabled=not is_switched_off):
        sound = validated(flat)
    (_, loaded, _), (_, rejected, reason) = sound[frames.OUTCOMES].rows()
    assert (loaded, rejected) == ("loaded", "rejected")
    assert "commits_per_month.commits" in reason
    assert sound[parsed.CONTRIBUTORS]["name"].to_list() == ["Ada Fenn"]
    assert sound[frames.CAPTURES].height == 2


def test_bots_are_told_from_people_whose_names_end_alike():
    bots = ["sweeper[bot]", "Release Bot", "ci-bot", "KilnMergeBot", "Kiln Robot", "dependabot"]
    people = ["Ines Talbot", "Abbot Keel", "Botond Vass", "Chabot", "Robotham"]
    assert [name for name in bots + people if is_bot(name)] == bots
