"""What the derived tables were made with, so that a change of it derives them again."""

from collections.abc import Iterable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from profilehouse.decoding import decode
from profilehouse.errors import ProfilehouseError

WORDS_FILE = "words.toml"
# What every source's rows depend on. A pattern starts with a sub-package's name.
_SHARED_CODE = (
    *("schemas/*", "sql/identity/tables.sql", "sql/load/*"),
    *("transforms/*", "transforms/people/*", "transforms/skills/**/*"),
)


class BuildFingerprint(NamedTuple):
    parser: str  # Of what the sources share. Each adds a digest of its own code.
    model: str
    words: str  # The text of the user's own words file.
    words_file: str


def current_fingerprint(
    warehouse: Path, settings: dict[str, str], words_file: Path | None, tables: Iterable[str]
) -> BuildFingerprint:
    """The derived `tables` count too, so that one that a release drops goes from the file."""
    words, path = _user_words(warehouse, settings, words_file)
    parts = (code_digest(*_SHARED_CODE), _english_words_size(), *tables, words)
    parser = sha256(" ".join(map(str, parts)).encode()).hexdigest()
    return BuildFingerprint(parser, code_digest("sql/**/*", "schemas/star/*"), words, path)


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


def code_digest(*patterns: str) -> str:
    digest = sha256()
    for package, _, pattern in (pattern.partition("/") for pattern in patterns):
        for file in sorted(_folder_of(f"profilehouse.{package}").glob(pattern)):
            if file.parent.name != "__pycache__" and file.is_file():
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def _english_words_size() -> int:
    return sum(file.stat().st_size for file in _folder_of("symspellpy").glob("frequency_*.txt"))


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is not installed"
    return Path(spec.origin).parent
