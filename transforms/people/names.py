"""What a name says: how to compare it, and whether it is a bot's."""

import re

_BOT = re.compile(
    r"""
    (?i: \[bot\] | (?:^|[\s_.-]) (?:ro)?bot (?:$|[_-]|\s*\(|\s+(?:account|user))
       | ^(?:dependabot|renovate|github[\s-]actions|greenkeeper|semantic-release|pre-commit-ci
            |copilot|copybara-service|tensorflower\ gardener|weblate|imgbot|mergify)$
       | (?:merge|build|update|release|deploy|ci)bot$ )
    | [a-z]Bot$
    """,
    re.VERBOSE,
)


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def is_bot(name: str) -> bool:
    return _BOT.search(name) is not None
