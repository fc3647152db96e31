"""Summaries and narratives, and what they are made of."""

from profilehouse.schemas.columns import Column, Table, count, flag
from profilehouse.schemas.star.keys import COMMIT_ID, CONTRIBUTOR_ID, MONTH, REPO_ID

DUTIES = ("merges", "reviews", "releases")
KINDS = ("role", "subjects", "work", "more", "fixes", "lately", "rest")

FACT_DUTY = Table(
    "fact_duty",
    (
        REPO_ID,
        Column(
            "duty", "VARCHAR", f"What it counts among: {', '.join(DUTIES)}.", True, one_of=DUTIES
        ),
        Column("sha", "VARCHAR", "The merge, the reviewed commit or the released one.", True),
        CONTRIBUTOR_ID.optional("Who did it. NULL for a release whose maker is unknown."),
        Column("day", "DATE", "The day of the merge, of the reviewed commit or of the release."),
        Column("commit_id", "BIGINT", "One commit that it concerns. NULL if none was read."),
    ),
    key=("repo_id", "duty", "sha", "contributor_id"),
)

FACT_COMMIT_STORY = Table(
    "fact_commit_story",
    (
        COMMIT_ID,
        REPO_ID,
        Column("clause", "VARCHAR", "What it did, in the past tense. NULL if unclear or reverted."),
        Column("area", "VARCHAR", "The folder or file where it changed most. NULL if gone."),
        flag("is_fix", "It is told among the fixes."),
        Column("weight", "INTEGER", "How much it mattered, beside others of its repository.", True),
        Column("piece_id", "BIGINT", "Shared by a person's related commits.", True),
    ),
    key=("commit_id",),
)

FACT_SENTENCE = Table(
    "fact_sentence",
    (
        CONTRIBUTOR_ID,
        MONTH.optional("The month of the narrative. NULL for a sentence of the summary."),
        count("position", "Its place in the text, from 1.", is_required=True),
        Column("kind", "VARCHAR", f"What it tells: {', '.join(KINDS)}.", True, one_of=KINDS),
        Column("sentence", "VARCHAR", "The sentence, as the rules wrote it.", True),
        Column("commit_ids", "BIGINT[]", "The commits that it rests on.", True),
    ),
    key=("contributor_id", "month", "position"),
)

DIM_REWRITE = Table(
    "dim_rewrite",
    (
        Column("facts_hash", "VARCHAR", "The md5 of the plain text.", True),
        Column("model", "VARCHAR", "The language model that rewrote it.", True),
        Column("rewritten", "VARCHAR", "The model's text.", True),
    ),
    key=("facts_hash",),
    is_view=True,
)
