"""The names and addresses that only automation has, in pages and in git."""

import re
from collections.abc import Sequence

from profilehouse.transforms.people.hashes import word_key, words_of
from profilehouse.transforms.people.words import GIVEN_NAMES, PARTICLES

_JOBS = """auto|automation|backport|build|ci|cd|deploy|docs|github|gitlab|l10n|lint|merge|pipeline
    |publish|release|sync|test|translate|translations?|update|version"""

# Each matches a whole name, as its words in lower case with single spaces.
_PROGRAM = re.compile(
    rf"""
      dependabot\b.* | renovate | greenkeeper(io)? | semantic\ release | pre\ commit\ ci(\ lite)?
    | (.*\ )?(github|gitlab|gitea|forgejo)\ (actions?|ci|runner|workflows?)(\ .*)?
    | actions?\ user | (github\ )?copilot | copybara(\ .*)? | .*tensorflower.* | (.*\ )?googler
    | generatedunixname\d+ | svcscm | (.*\ )?scala\ ?steward | depfu | snyk(\ io)?
    | (hosted\ )?weblate | crowdin | transifex(\ integration)? | imgbot(app)? | mergify | bors
    | jenkins | (travis|circle|azure|drone)\ ?(ci|pipelines) | teamcity | buildkite | gitbook
    | restyled\ io | deepsource\ autofix | release\ please | allcontributors | codecov | pyup\ io
    | (.*\ )?(autoroll(er)?|automation|automated|service\ account|cvs2svn|cvs2git)(\ .*)?
    | (.*\ )?({_JOBS})\ ?(ro)?bot(\ ?\d+)?
    | ((.*\ )?({_JOBS}|jenkins)\ (.*\ )?)?ci | ci\ ({_JOBS}|user|runner|server|system)
    | (.*\ )?(jenkins|build)\ (agent|builder|server|service|system|user) | auto\ ?({_JOBS}|format)
    """,
    re.VERBOSE,
)
# An export from a company's own repository puts such a name in place of the author's.
_COLLECTIVE = re.compile(r"[^(,]+[ _-](team|authors|contributors|developers|maintainers)", re.I)
_MARKED = re.compile(r"(?i:\[bot\]|\(bot\))|[a-z]Bot$|\w CI$")
_BOT_WORDS = frozenset(("bot", "robot"))

_BOT_WORD_KEYS = frozenset(map(word_key, _BOT_WORDS))
_BOT_DOMAINS = re.compile(r"dependabot\.com|renovateapp\.com|.*\.gserviceaccount\.com")


def is_bot(
    name: str, login: str | None = None, domain: str | None = None, mailbox: Sequence[str] = ()
) -> bool:
    """`mailbox` holds the hash of each word before the @. A page has only a name."""
    if _is_bot_name(name) or _BOT_DOMAINS.fullmatch(domain or "") or "[bot]" in (login or ""):
        return True
    # A person may commit through a bot's address, and Jan Bot's mailbox is jan.bot.
    if is_personal(words_of(name)):
        return False
    return _is_bot_name(login or "") or not _BOT_WORD_KEYS.isdisjoint(mailbox)


def _is_bot_name(name: str) -> bool:
    words = words_of(name)
    if _MARKED.search(name) or _PROGRAM.fullmatch(" ".join(words)):
        return True
    if _BOT_WORDS.isdisjoint(words):
        return bool(_COLLECTIVE.fullmatch(name)) and not is_personal(words)
    # Bot is also a family name.
    return not (re.search(r"\s(Bot|BOT)$", name) and is_personal(words))


def is_personal(words: Sequence[str]) -> bool:
    return len(words) > 1 and (words[0] in GIVEN_NAMES or words[-2] in PARTICLES)
