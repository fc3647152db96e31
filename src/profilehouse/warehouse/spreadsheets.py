"""Keeps text in a CSV file from being run as a formula."""

import re

# RE2 and Python read this alike.
FORMULA_START = r"^( *[=+@-]|[\t\r\n])"
_FORMULA = re.compile(FORMULA_START)


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text
