"""Joins a forge's accounts to the people of git. docs/forges.md gives the rules.

Anybody can open a request with somebody else's commits, so that alone joins nobody.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from profilehouse.transforms.people.doubts import Doubt
from profilehouse.transforms.people.identity import Identity, key_of, sharing, short_forms
from profilehouse.transforms.people.matching import Matcher
from profilehouse.transforms.people.names import Name, agree, are_related

HABIT = 3  # Requests with only one author's commits, after which they are taken for one's own.
_TELLING_LETTERS = 5  # A shorter word can be inside a login by chance.


class Claim(NamedTuple):
    """What ties an account to an identity of git."""

    node: int
    git_node: int
    is_confirmed: bool  # The forge says that the identity's address is the account's.
    requests: int  # Those that the account opened with only that identity's commits.


def join_accounts(
    matcher: Matcher, accounts: Sequence[Identity], claims: Iterable[Claim], reviewers: set[int]
) -> list[Doubt]:
    """Gives the pairs that it leaves apart. `reviewers` are accounts that reviewed or merged."""
    joiner = _Joiner(matcher, accounts)
    by_node = {each.node: each for each in (*accounts, *matcher.identities)}
    pairs = [(by_node[claim.node], by_node[claim.git_node], claim) for claim in claims]
    joiner.join_known((account, git) for account, git, claim in pairs if claim.is_confirmed)
    doubts = [
        *joiner.join_senders([(account, git, claim.requests) for account, git, claim in pairs]),
        *joiner.join_namesakes(reviewers),
    ]
    people = matcher.people
    by_people = {(people.of(one.node), people.of(one.other_node)): one for one in reversed(doubts)}
    return [doubt for pair, doubt in by_people.items() if people.are_undecided(*pair)]


class _Joiner:
    def __init__(self, matcher: Matcher, accounts: Sequence[Identity]) -> None:
        self._matcher, self._people, self._accounts = matcher, matcher.people, accounts
        self._members: dict[int, list[Identity]] = defaultdict(list)
        self._is_account = {each.node for each in accounts}
        for each in (*matcher.identities, *accounts):
            self._members[self._people.of(each.node)].append(each)

    def join_known(self, confirmed: Iterable[tuple[Identity, Identity]]) -> None:
        """By what the forge itself says: an account's number and its addresses."""
        everybody = [*self._accounts, *self._matcher.identities]
        for _, (first, *rest) in sharing(everybody, lambda each: filter(None, [each.account])):
            for other in rest if first.node in self._is_account else ():
                if _may_own(first, other) or other.node in self._is_account:
                    self._join(first, other, "the same forge account")
        owners: dict[str | None, list[Identity]] = defaultdict(list)
        for each in {each.account: each for each in self._accounts}.values():
            for key in each.address_keys:
                owners[key].append(each)
        at_address = (
            (account, git)
            for git in self._matcher.identities
            for key in (git.address_key, *git.address_keys[:1])
            for account in owners.get(key, ())
        )
        for account, git in (*at_address, *confirmed):
            is_shared = git.is_placeholder or git.address_keys[0] in self._matcher.addresses.shared
            is_own = _may_own(account, git) and (not is_shared or _resemble(account, git))
            if is_own and not _is_former_holder(account, git):
                self._join(account, git, "an address of the forge account")

    def join_senders(self, sent: Sequence[tuple[Identity, Identity, int]]) -> Iterator[Doubt]:
        """By the commits in an account's requests, where the forge does not know their address."""
        by_pair: dict[tuple[int, int], list[tuple[Identity, Identity, int]]] = defaultdict(list)
        totals: Counter[int] = Counter()
        for account, git, requests in sent:
            pair = self._people.of(account.node), self._people.of(git.node)
            by_pair[pair].append((account, git, requests))
            totals.update(dict.fromkeys(pair, requests))
        counts = Counter({pair: sum(row[2] for row in rows) for pair, rows in by_pair.items()})
        for pair, requests in counts.most_common():
            account, git, _ = by_pair[pair][0]
            if not (requests and _may_own(account, git) and self._are_free(account, git)):
                continue
            is_usual = all(2 * requests > totals[person] for person in pair)
            is_alike = any(_resemble(*two) for two in product(*map(self._all_of, (account, git))))
            if is_alike and self._names_pass(account, git, agree):
                self._join(account, git, "a like name, and its commits in the account's requests")
            elif is_usual and self._names_pass(account, git, are_related):
                if requests >= HABIT and not self._has_commits(account):
                    self._join(account, git, "its commits in most of the account's requests")
                else:
                    yield Doubt(account.node, git.node, "sent_commits", account.text, git.text)

    def join_namesakes(self, reviewers: set[int]) -> Iterator[Doubt]:
        """Whoever only reviews has no commits to be known by, but trailers may name them."""
        named = [*self._accounts, *self._matcher.humans]
        for _, alike in sharing(named, lambda each: [(each.repo_key, each.name.ends)]):
            accounts = [each for each in alike if each.node in self._is_account]
            in_git = {self._people.of(e.node): e for e in alike if e.node not in self._is_account}
            if len(accounts) == len(in_git) == 1 and accounts[0].name.is_formal:
                (account,), (git,) = accounts, in_git.values()
                if not (self._are_free(account, git) and agree(account.name, git.name)):
                    continue
                if account.node in reviewers:
                    self._join(account, git, "a reviewer with the same full name")
                elif min(account.node, git.node) > 0:
                    yield Doubt(account.node, git.node, "same_name", account.text, git.text)

    def _all_of(self, each: Identity) -> list[Identity]:
        return self._members[self._people.of(each.node)]

    def _has_commits(self, account: Identity) -> bool:
        return any(each.commits for each in self._all_of(account))

    def _are_free(self, account: Identity, git: Identity) -> bool:
        """They are two people so far, and the one from git has no other account on that host."""
        hosts = {each.account.rpartition("/")[0] for each in self._all_of(git) if each.account}
        is_taken = (account.account or "").rpartition("/")[0] in hosts
        return not is_taken and self._people.are_undecided(account.node, git.node)

    def _names_pass(
        self, one: Identity, other: Identity, test: Callable[[Name, Name], bool]
    ) -> bool:
        names = ({e.name for e in self._all_of(each) if e.name.is_formal} for each in (one, other))
        pairs = list(product(*names))
        return not pairs or any(test(*pair) for pair in pairs)

    def _join(self, one: Identity, other: Identity, evidence: str) -> None:
        before = [self._people.of(each.node) for each in (one, other)]
        self._people.join([one.node, other.node], evidence)
        for person in before:
            if person != (joined := self._people.of(person)):
                self._members[joined] += self._members.pop(person)


def _may_own(account: Identity, git: Identity) -> bool:
    """An agent that commits through somebody's address is not that person."""
    is_its_name = key_of(git.text) in (key_of(account.text), key_of(account.login or ""))
    return account.is_bot == git.is_bot or is_its_name


def _is_former_holder(account: Identity, git: Identity) -> bool:
    """A login that was given up passes to somebody else, and with it the old no-reply address."""
    are_named = account.name.is_formal and git.name.is_formal
    is_by_login = git.login == account.login and not git.account
    return is_by_login and are_named and not are_related(account.name, git.name)


def _resemble(account: Identity, git: Identity) -> bool:
    """Their full names agree, or the login follows from the name, the mailbox or the domain."""
    if account.name.is_full and git.name.is_full and agree(account.name, git.name):
        return True
    login = account.login or ""
    logins = {key_of(form) for form in (login, login.rstrip("0123456789-")) if len(form) > 2}
    name = git.name
    if any(word in login for word in name.words if len(word) >= _TELLING_LETTERS):
        return True
    forms = (name.letters, *name.words, *short_forms(name), (git.domain or "").partition(".")[0])
    return not logins.isdisjoint({git.handle_key, git.handle_letters_key, *map(key_of, forms)})
