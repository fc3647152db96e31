"""Tells a person's own e-mail address from a placeholder."""

import re

_WELL_FORMED = re.compile(r"[^@\s]+@(?:[\w-]+\.)+[^\W\d_][\w-]+")
_PLACEHOLDER = re.compile(
    r"""
      (root|nobody|none|unknown|anonymous|ubuntu|ec2-user|vagrant|runner|devnull) @.*
    | (no[-_.]?reply|do[-_.]?not[-_.]?reply|no[-_.]?(e-?)?mail|your[-_.]?(e-?mail|name)) @.*
    | (you|me|user(name)?|name|test|admin|e?mail|example|foo|git)
      @(example|domain|email|test|bar)\.\w+
    | .*@ (.*\.)? (localhost|localdomain|local|lan|home|none|unknown)
    | .*@ .*\.(compute|ec2)\.internal
    | (git|action|actions) @github\.com
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_placeholder(address: str) -> bool:
    """Whether strangers may have used the same address."""
    return not _WELL_FORMED.fullmatch(address) or bool(_PLACEHOLDER.fullmatch(address))
