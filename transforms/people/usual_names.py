"""Chooses the name to show for a person from git."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from profilehouse.transforms.people.identity import Identity
from profilehouse.transforms.people.matching import Matcher
from profilehouse.transforms.people.names import parse_name

_USUAL_SHARE = 0.25  # Of the uses of a name's commonest spelling.
_SETTLED = 10  # Commits under a name, after which it is no slip.


def usual_names(matcher: Matcher) -> Iterator[tuple[int, str, bool]]:
    """Each person, with their name and whether they are a bot."""
    own: dict[int, list[Identity]] = defaultdict(list)
    bearers: dict[str, set[int]] = defaultdict(set)
    for each in matcher.identities:
        if each.is_current:
            own[matcher.people.of(each.node)].append(each)
            if each.node not in matcher.addresses.strays:
                bearers[each.name.ends or each.name.letters].add(matcher.people.of(each.node))
    # A sign-off has the name that its author chose, and the author's line may have a forge's.
    signed_otherwise = {
        author.node
        for author, signer, alias in matcher.aliases
        if alias.is_a_habit
        and matcher.people.of(author.node) == matcher.people.of(signer.node)
        and _rank(signer) >= _rank(author)
    }
    for person, identities in own.items():
        # The identities come with the busiest first.
        alike = [each for each in identities if each.is_bot == identities[0].is_bot]
        theirs = [
            each
            for each in alike
            if person in (others := bearers[each.name.ends or each.name.letters]) or not others
        ]
        chosen = [each for each in theirs if each.node not in signed_otherwise]
        yield person, _fullest(chosen or theirs or alike), identities[0].is_bot


def _fullest(identities: Sequence[Identity]) -> str:
    if len(identities) == 1:
        return identities[0].text
    best = max(map(_rank, identities))
    by_name: dict[str, list[Identity]] = defaultdict(list)
    for each in identities:
        if _rank(each) == best:
            by_name[each.name.ends or each.text.casefold()].append(each)
    uses: Counter[str] = Counter()
    for each in max(by_name.values(), key=_currency):
        uses[each.text] += each.commits
    least = _USUAL_SHARE * max(uses.values())
    return max(uses, key=lambda t: (_is_tidy(t), uses[t] >= least, _fullness(t), uses[t]))


def _currency(alike: list[Identity]) -> tuple[int, int]:
    """Somebody who has changed their name is shown under the new one."""
    commits = sum(each.commits for each in alike)
    return max(each.last_month for each in alike) if commits >= _SETTLED else 0, commits


def _rank(each: Identity) -> tuple[bool, ...]:
    """A name that .mailmap gives comes first, then one written as a name, then one without a
    leading initial."""
    is_formal = each.name.is_formal or (each.name.is_full and not each.text.isascii())
    is_spelt_out = any(len(word) > 1 for word in each.name.words[:1])
    return each.is_renamed, is_formal, is_spelt_out


def _is_tidy(text: str) -> bool:
    """Not `ana quill`, `Ana QUILL`, `Quill, Ana` or `Ana Quill (Acme)`."""
    words = text.split()
    is_cased = all(
        w[0].isupper() and (len(w) < 3 or not w.isupper()) for w in words[:1] + words[-1:]
    )
    return len(words) > 1 and is_cased and not set(text) & set(",([")


def _fullness(text: str) -> tuple[int, bool]:
    return sum(len(word) > 1 for word in parse_name(text).words), not text.isascii()
