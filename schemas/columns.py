"""How a column and a table are defined. Imports nothing heavy, so that any command can read it."""

from dataclasses import dataclass, replace

MOST_COUNT = 2_000_000_000
MOST_LINES = 10**15
FIRST_YEAR, LAST_YEAR = 1970, 2100
# How people and programs write an empty cell, in lower case.
NO_VALUE = frozenset({"", "-", "n/a", "na", "nan", "none", "null"})


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # As DuckDB spells it.
    meaning: str
    is_required: bool = False
    between: tuple[float, float] | None = None
    one_of: tuple[str, ...] = ()
    references: str | None = None  # The table of the star whose key it holds.

    def optional(self, meaning: str | None = None) -> "Column":
        return replace(self, is_required=False, meaning=meaning or self.meaning)

    def called(self, name: str, meaning: str) -> "Column":
        return replace(self, name=name, meaning=meaning)

    def pointing_to(self, table: str) -> "Column":
        return replace(self, references=table)


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    # If given, the key is a number that is handed out once for each value of these columns.
    natural_key: tuple[str, ...] = ()
    is_view: bool = False  # A table of the star that only shows what is kept, to save a copy.

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def __getitem__(self, name: str) -> Column:
        return self.columns[self.names.index(name)]

    def pick(self, names: str) -> tuple[Column, ...]:
        """The columns with these space-separated names, for another table to share."""
        return tuple(self[name] for name in names.split())


@dataclass(frozen=True)
class DerivedTable(Table):
    """A table that a transform derives from one repository's reading."""

    is_reused: bool = False  # A transform may start from its rows as the last run left them.


def count(name: str, meaning: str, *, is_required: bool = False) -> Column:
    return Column(name, "INTEGER", meaning, is_required, between=(0, MOST_COUNT))


def percentage(name: str, meaning: str) -> Column:
    return Column(name, "DOUBLE", meaning, between=(0, 100))


def flag(name: str, meaning: str) -> Column:
    return Column(name, "BOOLEAN", meaning, is_required=True)


CAPTURE_ID = Column("capture_id", "BIGINT", "One saved copy of one profile.", is_required=True)
NAME = Column("name", "VARCHAR", "The person's name. Different people can share one.", True)
NAME_KEY = Column("name_key", "VARCHAR", "The name without case, for comparing.", True)
MONTH = Column("month", "DATE", "The first day of the month.", is_required=True)
REPO = Column("repo", "VARCHAR", "The repository, as owner/name.", is_required=True)
IS_BOT = flag("is_bot", "The name or address looks like an automated account's.")
ORGANIZATION = Column(
    "organization", "VARCHAR", "The organization's domain, such as example.com. NULL if unknown."
)
