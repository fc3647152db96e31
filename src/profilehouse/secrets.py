"""The one place where passwords, tokens and signatures are removed. None is stored or printed.

sql/migrations/002_secrets.sql applies the same rules to an older warehouse.
"""

import re
from collections.abc import Iterable
from hashlib import sha256
from urllib.parse import unquote

# In running text. A password may hold `@` or `/`, and differs from a port by not being a number.
# A name without a password is a token on the web, but elsewhere it can name a container.
_LOGIN = re.compile(
    r"(?<=://)[^\s/:?#]*:(?:[^\s/]*@|(?!\d*(?:[/?#\s]|$))[^\s@]*@(?:[^\s/]*@)?)"
    r"|(?:(?<=http://)|(?<=https://))[^\s/?#]*@",
    re.IGNORECASE,
)
# Where the address's end is known, a password can hold anything. An `@` may also start a folder.
_ADDRESS = re.compile(
    r"(?P<scheme>[\w+.-]+://)?(?:(?P<login>[^/]*:(?!\d+/).*|.*(?<!/))@)?"
    r"(?P<place>[^?#;]*)(?P<query>.*)",
    re.DOTALL,
)
_WEB_QUERY = re.compile(r"(https?://[^\s?#]*)\?\S*?(?=['\")]*[.,:]?(?:\s|$))", re.IGNORECASE)
_SIGNING = re.compile(
    r"(x-amz-[^=]*|x-goog-[^=]*|[^=]*(signature|token|secret|password|api[-_]?key|accessid"
    r"|accesskeyid)|sig|hmac|jwt|auth|authorization|passwd|pwd|expires|policy|key-pair-id"
    r"|s(e|p|r|s|t|v|ip|pr|rt|k[estv]|koid|ktid))=.*",
    re.IGNORECASE,
)


def without_secrets(text: str, known: Iterable[str] = ()) -> str:
    """For a message: every address in it loses its login, and a web address its whole query.

    The `known` secrets, such as a token from the environment, are masked wherever they stand.
    """
    if "://" in text:
        text = _WEB_QUERY.sub(r"\1", _LOGIN.sub("", text))
    spellings = {spelling for secret in known if secret for spelling in (secret, unquote(secret))}
    for secret in sorted(spellings, key=len, reverse=True):
        text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", "***", text)
    return text


def split_address(address: str) -> tuple[str, str, str]:
    """One address as its public part, its secret login and its query. A path has only the first.

    An account's name over SSH, as in `git@host:path`, is no secret.
    """
    parts = _ADDRESS.fullmatch(address)
    assert parts
    scheme, login, place, query = parts.groups("")
    is_scp = not scheme and ":" in place and "/" not in re.split("[:@]", address)[0]
    if address.startswith("file:///") or not (scheme or is_scp):
        return address, "", ""
    account = login.partition(":")[0] if is_scp or scheme.lower() == "ssh://" else ""
    return f"{scheme}{account and f'{account}@'}{place}", login.removeprefix(account), query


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
