"""Months as the page spells them, counted from year 0 so that they subtract."""

from functools import lru_cache

from profilehouse.schemas.columns import FIRST_YEAR, LAST_YEAR

# Not from `calendar`, whose names follow the locale.
NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
FULL_NAME = "|".join(NAMES)
ANY_NAME = "|".join((*NAMES, "Sept", *(name[:3] for name in NAMES)))
_NUMBERS = {name[:3]: number for number, name in enumerate(NAMES)}


@lru_cache(maxsize=1024)
def month_of(name: str, year: str) -> int:
    return int(year) * 12 + _NUMBERS[name[:3]]


def is_possible(month: int) -> bool:
    return FIRST_YEAR <= month // 12 <= LAST_YEAR


def spell(month: int) -> str:
    return f"{NAMES[month % 12]} {month // 12}"
