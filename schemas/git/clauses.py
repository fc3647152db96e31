"""The words that summaries and narratives are made of."""

from profilehouse.schemas.columns import Column, DerivedTable, flag

TITLE_CLAUSES = DerivedTable(
    "title_clauses",
    (
        Column("title", "VARCHAR", "A commit's title.", True),
        Column("clause", "VARCHAR", "The same in the past tense. NULL if it cannot be told."),
        Column("worth", "DOUBLE", "How much a title with that verb tends to tell, up to 1."),
        Column("name", "VARCHAR", "A word in it that is right only if a present path has it."),
    ),
    key=("title",),
    is_reused=True,
)

SKILL_WORDINGS = DerivedTable(
    "skill_wordings",
    (
        Column("skill", "VARCHAR", "A topic that commits show.", True),
        Column("wording", "VARCHAR", "The same, as it stands in a sentence.", True),
        flag("is_part", "It names a part of the code, as in: the scheduler code."),
    ),
    key=("skill",),
)
