"""Puts right the noun phrases of a title, and refuses those that cannot be shown to be English."""

import re
from collections.abc import Sequence

from profilehouse.transforms.git.word_classes import Word, english, is_common, is_english

# Patterns of tags. Adjectives and names come first, and at most two nouns stand before the last.
_MODIFIERS = "(?:[AE]{0,2}|[AE]?[TU]{1,2}|[TU]A)(?:[NMTXU]{0,2}|[NTXU]?G)"
_BARE = re.compile(f"{_MODIFIERS}[NMS]|[TXU]|AA?X|[NTXU]G")
# Its author's determiner shows that a noun ends it.
_DETERMINED = re.compile(
    f"[D1]{_MODIFIERS}[NU]|D{_MODIFIERS}[MS]|2D?{_MODIFIERS}S|[D1]A{{0,2}}X|DA?T"
)
_LONGEST = 4
# Before these, a gerund can only be a modifier: a parsing error, but not a loading file.
_OF_AN_ACTIVITY = re.compile("(?:bug|issue|option|problem|error|test|example|algorithm)s?$")
_BEFORE_AN = re.compile("(?!u(?:ni|s[ae]|ti)|eu|one)[aeiou]|hour")


def noun_phrase(
    words: Sequence[Word], *, is_new: bool = False, is_general: bool = False, link: str = ""
) -> str | None:
    """With its article: `a` for a new thing, and otherwise `the`. `link` is the word after it."""
    tags, head = "".join(word.tag for word in words), words[-1].text
    if "&" in tags:
        return _listed(words, tags)
    if _DETERMINED.fullmatch(tags):
        return _determined(words)
    if tags in ("NX", "ANX") and words[-2].text in english().words["kinds"]:
        return f"the {_text(words)}"
    if head in english().words["countable_names"]:
        tags = f"{tags[:-1]}N"
    if not _BARE.fullmatch(tags) or _is_doubtful(words, tags):
        return None
    text = _text(words)
    if tags[-1] == "N":
        # Calibration is more often an activity than a thing.
        is_abstract = head.endswith(("ion", "ment")) and head.lower() not in english().tags
        if is_abstract and is_general and link != "of" and tags[0] != "A":
            return text
        is_new &= not is_abstract and head != "ability" and ("`" not in text or "new " in text)
        return f"{_indefinite(text) if is_new else 'the'} {text}"
    is_known = head in english().words["definite"] or (link == "of" and tags[-1] in "MG")
    is_picked = tags in ("AX", "AAX") or words[0].text in ("latest", "first")
    return f"the {text}" if is_picked or (is_known and not is_new) else text


def _is_doubtful(words: Sequence[Word], tags: str) -> bool:
    head = words[-1].text
    may_be_verb = bool(tags[1:] and tags[0] != "A" and re.search("[aeiou].*ing$", words[0].text))
    return (
        len(words) - ("TT" in tags) > _LONGEST
        or (may_be_verb and not (re.match(".*M$|[GM].*S$", tags) or _OF_AN_ACTIVITY.match(head)))
        or (tags[-1] == "T" and len(words) > 1 and not head.isupper())
        or (head.islower() and any(w.tag in "AEG" and w.text.istitle() for w in words))  # A name?
        or (
            tags[-1] == "X"
            and any(word.text not in english().tags for word in words[:-1] if word.tag == "A")
        )
        or (tags == "N" and english().is_rare(head))  # It may be a name, such as cobra.
    )


def _listed(words: Sequence[Word], tags: str) -> str | None:
    """Parts can share their first or last word, so only those that need no article can be told."""
    links = [word.text for word in words if word.tag == "&"]
    if not re.fullmatch("(?:[^&D12]+&){1,2}[^&D12]+", tags) or links[:-1] not in ([], [","]):
        return None
    parts = [words[found.start() : found.end()] for found in re.finditer("[^&]+", tags)]
    texts = [*map(_text, parts)]
    if links[-1] == "," or texts != [*map(noun_phrase, parts)]:
        return None
    return f"{', '.join(texts[:-1])} {links[-1]} {texts[-1]}"


def _determined(words: Sequence[Word]) -> str | None:
    rest = [Word("N", w.text) if w.tag == "U" and is_common(w.text) else w for w in words[1:]]
    first, text = words[0].text.lower(), _text(rest)
    if first in ("a", "an"):
        first = _indefinite(text)
    return f"{first} {text}" if len(rest) <= _LONGEST else None


def _text(words: Sequence[Word]) -> str:
    """A capital marks a name only before a word without one, as in: the Layer class."""

    def spelt(word: Word) -> str:
        if word.tag == "U" and not re.search("(?i)[aeiouy-]", word.text):
            return word.text.upper()
        is_plain = word is not words[-1] and (word.text.istitle() or is_common(word.text))
        if word.tag == "X" or (word.tag == "U" and not is_plain):
            return f"`{word.text}`"
        is_name = word.tag == "T" or (word.tag == "U" and not is_common(word.text))
        is_name |= word.tag in "NU" and words[-1].text.islower()
        return word.text if is_name else word.text.lower()

    return " ".join(map(spelt, words))


def _indefinite(text: str) -> str:
    """How a name sounds cannot always be told, and `the` is right before any."""
    first = text.split()[0]
    if first.isupper() or first == "first" or not is_english(first):
        return "the"
    return "an" if _BEFORE_AN.match(first.lower()) else "a"
