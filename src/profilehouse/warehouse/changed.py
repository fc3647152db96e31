"""What a run has done to the draft that the later steps cannot see from its rows.

Which repositories and people have changed, they see for themselves: see partitions.py.
"""

from typing import NamedTuple


class Changed(NamedTuple):
    is_everything: bool = False  # The code or the words changed, or the user asked for a rebuild.
    has_erased: bool = False  # Something is gone that must not stay in the file's bytes either.
