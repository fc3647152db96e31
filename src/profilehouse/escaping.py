"""Users' text stays text: no terminal obeys it, and no spreadsheet runs it."""

import re

# Control characters but tabs and line ends, and the marks that turn the direction of text.
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_SPELT = {chr(code): chr(code).encode("unicode_escape").decode() for code in _CONTROLS}
SPELT_IN_FILES = {sign: spelt for sign, spelt in _SPELT.items() if sign not in "\t\r\n"}

# RE2 and Python read these alike.
FORMULA_START = r"^( *[=+@-]|[\t\r\n])"
OBEYED = "[" + "".join(SPELT_IN_FILES).replace("\0", r"\x00") + "]"


def inert(text: str) -> str:
    r"""For a file: an escape byte is spelt out, as `\x1b`."""
    return re.sub(OBEYED, lambda found: _SPELT[found[0]], text)


def visible(text: str) -> str:
    """For a terminal, where a tab or a carriage return could also hide text."""
    return inert(text).replace("\t", r"\t").replace("\r", r"\r")


def guarded(text: str) -> str:
    return f"'{text}" if re.match(FORMULA_START, text) else text
