"""Tells the url of a person who changed their name from that of a listing of several people."""

from collections.abc import Sequence
from itertools import pairwise

from profilehouse.transforms.people.evidence import Evidence, Relations
from profilehouse.transforms.people.names import are_related, parse_name

Named = tuple[str, Evidence]


def is_one_renamed(pages: Sequence[Named]) -> bool:
    """Wherever the name changes, the history goes on."""
    ordered = sorted(pages, key=lambda page: (page[1].commits, page[0]))
    return all(_goes_on(*pair) for pair in pairwise(ordered) if pair[0][0] != pair[1][0])


def _goes_on(earlier: Named, later: Named) -> bool:
    (old_name, old), (new_name, new) = earlier, later
    relations = Relations([old._replace(urls=()), new._replace(urls=())])
    if relations.conflicts[0]:
        return False
    if _keeps_part(old_name, new_name) and not (old.repos and new.repos):
        return True
    if not relations.links[0] | relations.near[0]:
        return False
    return _keeps_part(old_name, new_name) or _has_same_past(old, new)


def _keeps_part(old: str, new: str) -> bool:
    return are_related(parse_name(old), parse_name(new))


def _has_same_past(old: Evidence, new: Evidence) -> bool:
    """The later page has grown, and shows the same counts for the months that had ended."""
    later = {month: commits for month, commits, _ in new.months}
    ended = [later[month] == commits for month, commits, _ in old.months[1:] if month in later]
    return old.commits < new.commits and bool(ended) and all(ended)
