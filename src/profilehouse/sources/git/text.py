"""Turn git's bytes into text that is safe to keep."""

import codecs
import hashlib
import re
import unicodedata

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_CONTROLS_IN_LINES = re.compile(f"{_CONTROLS.pattern}(?<![\n\t])")
# `lodash@4.17.21` and `checkout@v4` are versions; `root@buildbox` and `ana@10.0.0.1` are not.
_ADDRESS = re.compile(
    r"""(?<![\w.+%'\]\[-])(?P<mailbox>[\w.+%'\]\[-]+|"[^"@]{1,64}")@
    (?: (?:[\w-]+\.)+[^\W\d_][\w-]+
      | \[?\d+(?:\.\d+){3}\]?
      | (?!v?\d|(?:latest|next|main|master)\b)\w[\w.-]* )""",
    re.VERBOSE,
)


def decode(raw: bytes, declared: str | None = None) -> str:
    """UTF-8 if it is valid, else the declared encoding, else Windows-1252."""
    # ISO-2022 is spelt in ASCII, so it is always valid UTF-8 as well.
    first = declared if b"\x1b$" in raw else None
    for encoding in (first, "utf-8", declared):
        try:
            if encoding:
                return raw.decode(encoding)
        except (ValueError, LookupError):
            continue
    return raw.decode("cp1252", errors="replace")


def without_mark(content: bytes) -> bytes:
    """A file with a byte order mark, as Windows saves it, as plain UTF-8. Git reads no other."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace").encode()
    return content.removeprefix(codecs.BOM_UTF8)


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", unicodedata.normalize("NFC", text)).split())


def storable_message(message: str) -> str:
    text = _CONTROLS_IN_LINES.sub(" ", message.replace("\r\n", "\n")).strip()
    if "@" not in text:
        return text
    lines = text.split("\n")
    return "\n".join(_ADDRESS.sub("[address]", line) if "@" in line else line for line in lines)


def storable_path(path: bytes) -> str:
    """A byte that is not UTF-8 is spelt out, as in `caf\\xe9`, so that two paths stay two."""
    return path.decode(errors="backslashreplace")


def storable_name(name: str) -> str:
    """Some people give their address as their name, or after it."""
    words = one_line(_ADDRESS.sub("", name)).strip(" ()<>,\"'") if _ADDRESS.search(name) else name
    return _cut(words or _ADDRESS.sub(r"\g<mailbox>", name), 100)


def digest(*parts: str, length: int = 32) -> str:
    joined = "\0".join(parts).encode(errors="surrogatepass")
    return hashlib.sha256(joined).hexdigest()[:length]


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
