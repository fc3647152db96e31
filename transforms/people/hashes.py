"""The hashes that stand for addresses and their parts, so that none is kept readable."""

import hashlib
import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")


def digest(*parts: str, length: int = 32) -> str:
    joined = "\0".join(parts).encode(errors="surrogatepass")
    return hashlib.sha256(joined).hexdigest()[:length]


def address_key(address: str) -> str:
    return digest("profilehouse-address", address.lower())


def words_of(text: str) -> list[str]:
    """In lower case and without accents, so that a name and a mailbox can be compared."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    if not letters.isascii():
        letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _WORD.findall(letters)


def letters_of(text: str) -> str:
    """The same for `Ana Quill`, `ana.quill` and `AnaQuill`."""
    return "".join(words_of(text))


def word_key(text: str) -> str:
    return digest("profilehouse-word", letters_of(text), length=16)
