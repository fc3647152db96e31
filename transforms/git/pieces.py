"""Group one person's related commits of a month into pieces of work."""

import polars as pl

from profilehouse.transforms.git.kind_terms import stems_of

_COMMONEST_CLUE = 0.03  # Of the repository's commits. A commoner clue tells nothing apart.
_ALWAYS_RARE = 8  # Commits, so that a young repository has clues too.
# A fix is not hidden inside a feature, and upkeep does not pass for part of one.
_STRANDS = {"fix": "fixes"} | dict.fromkeys(
    ("dependencies", "style", "release", "revert"), "upkeep"
)
_TICKET = r"\b[A-Z][A-Z0-9]+-[0-9]{2,}\b"
_PLAIN_WORDS = """
a about add added after all allow also an and any are as at avoid back be before better bug but by
call can case change check clean cleanup code correct correctly create default do doc docs does
don't drop empty enable ensure error expose feature file first fix for from function get handle has
have if implement improve in incorrect initial instead into introduce invalid is issue it its keep
logic make method minor missing more move name new no non not now of on one only option or other
out pass prevent properly refactor remove rename replace return set should simplify small so some
support test tests than that the their then this to type unused up update use used using value via
was we when where which while with without work wrong
"""


def pieces_of(commits: pl.DataFrame) -> pl.DataFrame:
    """`sha` and `piece`, for the commits that share a clue with another.

    A clue is a ticket, a phrase of two words in the title, one word together with the area, or
    the main file. Each commit follows its best clue, so pieces do not run into each other.
    """
    strand = pl.col("work").replace_strict(_STRANDS, default="work", return_dtype=pl.String)
    commits = commits.with_row_index("commit").with_columns(strand=strand)
    own = commits.select("sha", "strand", group=pl.struct("person", "month", "strand").hash())
    clues = _clues(commits)
    clues = clues.hstack(own[clues["commit"]])
    in_all, shared = pl.col("in_all"), pl.col("shared")
    return (
        clues.with_columns(in_all=pl.len().over("key"), shared=pl.len().over("key", "group"))
        .filter(shared > 1, in_all <= max(_ALWAYS_RARE, _COMMONEST_CLUE * commits.height))
        # The more of a clue's uses fall to this person and month, the more it says.
        .sort(shared * (shared / in_all).sqrt(), "clue", descending=[True, False])
        .unique("commit", keep="first")
        .select("sha", piece=pl.col("strand") + ", " + pl.col("clue"))
    )


def _clues(commits: pl.DataFrame) -> pl.DataFrame:
    plain = pl.select(stems_of(pl.lit(_PLAIN_WORDS))).to_series()
    word, next_word = pl.col("word"), pl.col("word").shift(-1)
    words = (
        commits.select("commit", "area", word=stems_of(pl.col("title").str.to_lowercase()))
        .explode("word")
        .with_columns(pl.when(~word.is_in(plain.explode().implode())).then(word))
    )
    is_one_title = pl.col("commit") == pl.col("commit").shift(-1)
    found = [
        commits.select("commit", clue="ticket " + pl.col("subject").str.extract(_TICKET, 0)),
        commits.select("commit", clue=pl.when(role="code").then("file " + pl.col("path"))),
        words.select("commit", clue=pl.when(is_one_title).then("words " + word + " " + next_word)),
        words.select("commit", clue="word " + word + " " + pl.col("area")),
    ]
    # Numbers are compared far faster than texts.
    clues = pl.concat(found).drop_nulls().with_columns(key=pl.col("clue").hash())
    return clues.unique(["commit", "key"])
