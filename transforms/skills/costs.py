"""The splitter's weights. A cost is roughly the negative logarithm of a probability.

They were tuned on the "tune" half of benchmarks/split_items.txt and on held-out parts of the
word lists. After a change, run benchmarks/split_accuracy.py.
"""

# Known words. An English word also costs the logarithm of its rank.
JARGON = 7.5
NAME = 5.5
RARE_NAME = 11.0
COMMON_LANGUAGE = 3.0
RECASED_LANGUAGE = 5.0
RARE_LANGUAGE = 7.5
RECASED = 4.0
ENGLISH = 5.0
SHORT_ENGLISH = 3.0

# The parts of an unknown word.
UNKNOWN = 7.0
UNKNOWN_LETTER = 2.1
LATE_LETTER = 0.5
ACRONYM = 9.5
FOURTH_CAPITAL = 2.5
LATE_CAPITAL = 6.5
LATE_SPOKEN_CAPITAL = 3.5
WORD_IN_CAPITALS = 13.0
SHORT_NAME = 15.0
SHORT_HALF = 11.0
DIGITS = 5.5
SIGN = 2.0
DERIVED = 5.0
COMPOUND = 0.5

# Joining parts into one name: `FrobWiz`, `SQLMesh`, `frobWiz`, `log4net`, `Web3Auth`.
HUMP = 5.0
ACRONYM_HUMP = 5.5
LOWER_HUMP = 6.0
DIGIT_LOWER = 1.0
DIGIT_UPPER = 5.5
NAME_PREFIX = 6.0
LETTER_PREFIX = 9.5
NAME_SUFFIX = 5.5
THIRD_PART = 2.5
NAME_IN_NAME = 6.0
LONG_ACRONYM_PART = 5.0
LONG_PART = 1.6
TOPIC_PART = 3.0

# A word's place in its item.
NEW_FIRST_WORD = 3.5
NEW_LAST_WORD = 6.0
NEW_BESIDE_HYPHEN = 4.5
LONE_WORD = 3.5
LONE_LOWER_WORD = 7.5
LONE_NEW_LOWER_WORD = 1.0
LONE_AFFIX = 4.5
LONE_FRAGMENT = 4.5
UNFINISHED = 7.5
BAD_EDGE = 15.0

# An item's place after the one before it, within a chunk.
REPEAT = 2.0
ALPHABET_STEP = 0.05
TURN_TO_LOWER_CASE = 2.0
STEP_BACK = 5.0

# The rules of a list.
BROKEN_ORDER = 13.0
OVER_CAP = 20.0
NEW_RUN = 5.0
ORDER_BY_LUCK = 2.0
SEEN_TOGETHER = 0.5
STRAY = 8.0
STRAY_LETTER = 0.4

# A split is unsure if an unknown word in it costs more than this.
DOUBTFUL_WORD = 35.0
