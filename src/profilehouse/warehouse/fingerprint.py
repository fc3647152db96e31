"""What the derived tables were made with, so that a change of it derives them again."""

import os
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from profilehouse.decoding import decode
from profilehouse.errors import ProfilehouseError

WORDS_FILE = "words.toml"


class BuildFingerprint(NamedTuple):
    parser: str
    model: str
    words: str  # The text of the user's own words file.
    words_file: str


def current_fingerprint(
    warehouse: Path, settings: dict[str, str], words_file: Path | None
) -> BuildFingerprint:
    words, path = _user_words(warehouse, settings, words_file)
    code = _digest("transforms", "schemas", "sources.files")
    parser = sha256(f"{code} {_english_words_size()} {words}".encode()).hexdigest()
    return BuildFingerprint(parser, _digest("sql"), words, path)


def _user_words(warehouse: Path, settings: dict[str, str], given: Path | None) -> tuple[str, str]:
    """The words are an input, so the warehouse's copy serves when the file has gone."""
    file = given or Path(settings.get("words_file") or warehouse.with_name(WORDS_FILE))
    if not given and not file.exists():
        return settings.get("words", ""), settings.get("words_file", "")
    try:
        text = decode(file.read_bytes())
    except OSError as error:
        raise ProfilehouseError(
            f"{file}: {error.strerror}. Check the path of the words file."
        ) from None
    return text, str(file.resolve()) if given else settings.get("words_file", "")


def _digest(*packages: str) -> str:
    digest = sha256()
    for package in packages:
        for folder, folders, names in os.walk(_folder_of(f"profilehouse.{package}")):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for name in sorted(names):
                digest.update(name.encode() + Path(folder, name).read_bytes())
    return digest.hexdigest()


def _english_words_size() -> int:
    return sum(file.stat().st_size for file in _folder_of("symspellpy").glob("frequency_*.txt"))


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is not installed"
    return Path(spec.origin).parent
