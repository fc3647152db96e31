"""Addresses without their passwords and signatures, which are never stored or printed.

sql/migrations/002_secrets.sql applies the same rules to an older warehouse.
"""

import re
from hashlib import sha256

# A name without a password is a token on the web, but elsewhere it can name a container.
# A password may hold `@` or `/`, and differs from a port by not being a number.
_LOGIN = re.compile(
    r"(?:(?<=http://)|(?<=https://))[^\s/?#]*@"
    r"|(?<=://)[^\s/:?#]*:(?:[^\s/]*@|(?!\d*(?:[/?#\s]|$))[^\s@]*@)",
    re.IGNORECASE,
)
_WEB_QUERY = re.compile(r"(https?://[^\s?#]*)\?\S*?(?=['\")]*[.,:]?(?:\s|$))", re.IGNORECASE)
_SIGNING = re.compile(
    r"(x-amz-[^=]*|x-goog-[^=]*|[^=]*(signature|token|secret|password|api[-_]?key|accessid"
    r"|accesskeyid)|sig|hmac|jwt|auth|authorization|passwd|pwd|expires|policy|key-pair-id"
    r"|s(e|p|r|s|t|v|ip|pr|rt|k[estv]|koid|ktid))=.*",
    re.IGNORECASE,
)


def without_secrets(text: str) -> str:
    """For a message: every address in it loses its login, and a web address its whole query."""
    return _WEB_QUERY.sub(r"\1", _LOGIN.sub("", text)) if "://" in text else text


def public_url(url: str) -> str:
    """For a page's own address, whose query may say whose page it is."""
    if "@" in url:
        url = _LOGIN.sub("", url)
    place, _, query = url.partition("?")
    query = "&".join(part for part in query.split("&") if not _SIGNING.fullmatch(part))
    return f"{place}?{query}" if query else place


def public_path(address: str) -> str:
    """For a source. A digest of what does not sign it tells `get?id=1` from `get?id=2`."""
    if not is_web(address):
        return _LOGIN.sub("", address)
    place, _, query = public_url(address).partition("?")
    return f"{place}?{sha256(query.encode(errors='replace')).hexdigest()[:8]}" if query else place


def is_web(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))
