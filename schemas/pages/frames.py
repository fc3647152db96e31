"""The frames of the files that were read, and the list of all that a batch of them stages."""

from profilehouse.schemas.columns import CAPTURE_ID, Column, Table, count
from profilehouse.schemas.git.profile_files import PROFILE_FILES
from profilehouse.schemas.pages import parsed
from profilehouse.schemas.spellings import SPELLINGS

# A staged row of a new text is numbered from here up; one of a kept text has its capture_id.
FIRST_SLOT = 1 << 40

_CONTENT_HASH = "A hash of the normalized text, which is what makes a capture distinct."

FILES = Table(
    "files",
    (
        Column("path", "VARCHAR", "The file, or a member or row of an archive or crawl.", True),
        Column("container", "VARCHAR", "The file on disk that holds it.", True),
        Column("stamp", "VARCHAR", "Changes when that file does. NULL to read it again."),
        Column("content_hash", "VARCHAR", _CONTENT_HASH),
        Column("url", "VARCHAR", "The page's address, if the crawl gave one."),
        Column("captured_at", "TIMESTAMP", "When it was captured, in UTC. NULL unless supplied."),
        Column("repo_commits", "BIGINT", "For a git profile, all the commits of its reading."),
        Column("problem", "VARCHAR", "Why it gave no text."),
        Column("note", "VARCHAR", "Something odd about how it was saved."),
        Column("layout", "VARCHAR", "1 for each line that is kept and 0 for each blank one."),
        Column("is_foreign", "BOOLEAN", "For a rejected member: no page, as against a faulty one."),
        Column("position", "BIGINT", "That member's number in its file. NULL if it is unlisted."),
        Column("members", "BIGINT", "How many rejected members the row stands for."),
    ),
)

CAPTURES = Table(
    "captures",
    (
        CAPTURE_ID,
        Column("content_hash", "VARCHAR", _CONTENT_HASH, True),
        Column("skeleton", "VARCHAR", "The text, with a marker in place of each passage.", True),
        Column("passage_ids", "BIGINT[]", "The passage for each marker, in order.", True),
    ),
    key=("capture_id",),
)

PASSAGES = Table(
    "passages",
    (
        CAPTURE_ID,
        Column("passage_id", "BIGINT", "A hash of the passage.", True),
        Column("passage", "VARCHAR", "A summary or narrative.", True),
    ),
)

OUTCOMES = Table(
    "outcomes",
    (
        CAPTURE_ID,
        Column(
            "status", "VARCHAR", "How it parsed.", True, one_of=("loaded", "partial", "rejected")
        ),
        Column("reason", "VARCHAR", "Why it did not load whole."),
    ),
    key=("capture_id",),
)

ISSUES = Table(
    "issues",
    (
        CAPTURE_ID,
        count("line", "The line of the file, from 1. NULL if no one line is at fault."),
        Column("code", "VARCHAR", "The kind of problem.", True),
        Column("message", "VARCHAR", "What is wrong, and what was done about it.", True),
    ),
)

PROFILE_FRAMES = (
    parsed.CONTRIBUTORS,
    parsed.COMMITS_PER_MONTH,
    parsed.REPOS,
    parsed.SKILLS,
    parsed.QUALITY_METRICS,
    PROFILE_FILES,
    ISSUES,
)
PARSED_FRAMES = (*PROFILE_FRAMES, OUTCOMES)
ALL_FRAMES = (FILES, CAPTURES, PASSAGES, SPELLINGS, *PARSED_FRAMES)
