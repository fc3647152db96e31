from hypothesis import given, settings
from hypothesis import strategies as st

from profilehouse.transforms.people.evidence import Evidence, Relations, members
from profilehouse.transforms.people.grouping import extend_group, find_continuations, group_captures
from profilehouse.transforms.people.joining import Decision, People, standing

JANUARY = 2025 * 12


def capture(capture_id, months, shown=None, repos=("a/b",), has_all_repos=False):
    """`months` maps a month of 2025 to its commits. Only the newest `shown` are on the page."""
    rows = sorted(
        ((JANUARY + month, commits, 0) for month, commits in months.items()), reverse=True
    )
    totals = (sum(months.values()), 0, 0, len(months))
    is_whole = shown is None or shown >= len(rows)
    return Evidence(capture_id, *totals, rows[:shown], is_whole, repos, has_all_repos, repos)


def people(*captures, continuations=None):
    ordered = sorted(captures, key=lambda c: -c.commits)
    grouping = group_captures(ordered, continuations or {})
    groups = {}
    for capture_id, group in sorted(grouping.group_of.items()):
        groups.setdefault(group, []).append(capture_id)
    return sorted(groups.values()), {reason for *_, reason in grouping.doubts}


def test_a_later_capture_with_a_month_in_common_is_the_same_person():
    assert people(capture(1, {1: 2}), capture(2, {1: 3, 2: 1})) == ([[1, 2]], set())


def test_the_name_alone_is_never_enough():
    assert people(capture(1, {1: 2}), capture(2, {1: 2}, repos=["c/d"])) == ([[1], [2]], set())


def test_a_capture_that_lacks_a_month_in_its_span_is_somebody_else():
    assert people(capture(1, {2: 1, 3: 1}), capture(2, {1: 9, 3: 1})) == ([[1], [2]], set())


def test_totals_that_differ_by_exactly_the_newer_months_link_cut_captures():
    earlier = capture(1, {1: 5, 2: 2}, shown=1)
    assert people(earlier, capture(2, {1: 5, 2: 2, 4: 3}, shown=1)) == ([[1, 2]], set())


def test_falling_short_only_on_the_last_test_is_a_possible_duplicate():
    earlier, later = capture(1, {1: 5, 2: 2}, shown=1), capture(2, {1: 6, 2: 2, 4: 3}, shown=1)
    assert people(earlier, later) == ([[1], [2]], {"no_common_month"})


def test_a_chain_of_cut_captures_is_one_person():
    history = {1: 1, 2: 1, 3: 1, 4: 1, 5: 1}
    chain = [capture(n, {m: history[m] for m in range(1, n + 1)}, shown=2) for n in range(2, 6)]
    assert people(*chain) == ([[2, 3, 4, 5]], set())


def test_an_early_capture_that_fits_two_people_stays_apart():
    both = capture(1, {1: 2}), capture(2, {1: 2, 2: 5}), capture(3, {1: 2, 3: 7})
    assert people(*both) == ([[1], [2], [3]], {"fits_two_people"})


def test_a_late_capture_that_fits_two_people_stays_apart():
    both = capture(1, {1: 2}), capture(2, {5: 3}), capture(3, {1: 2, 5: 3})
    assert people(*both) == ([[1], [2], [3]], {"fits_two_people"})


def test_a_cut_copy_belongs_to_the_text_that_it_starts_unless_that_is_two_people():
    start = capture(1, {1: 2}, shown=0, repos=())
    one, other = capture(2, {1: 2}), capture(3, {2: 2})
    assert people(start, one, other, continuations={1: [3]}) == ([[1, 3], [2]], set())
    assert people(start, one, other, continuations={1: [2, 3]}) == (
        [[1], [2], [3]],
        {"fits_two_people"},
    )


@given(st.sets(st.text("ab", min_size=1, max_size=5), max_size=12))
def test_continuations_are_the_longest_texts_that_each_one_starts(distinct):
    texts = dict(enumerate(sorted(distinct, key=len)))
    longer = {a: [b for b in texts if a != b and texts[b].startswith(texts[a])] for a in texts}
    expected = {a: {b for b in others if not longer[b]} for a, others in longer.items() if others}
    assert {a: set(others) for a, others in find_continuations(texts).items()} == expected


def _can_follow(later, earlier):
    shown = {month: commits for month, commits, _ in later.months}
    return (
        later.commits >= earlier.commits
        and later.active_months >= earlier.active_months
        and all(
            shown[month] >= commits
            if month in shown
            else not later.has_all_months and not (shown and month > min(shown))
            for month, commits, _ in earlier.months
        )
    )


histories = st.dictionaries(st.integers(1, 5), st.integers(1, 2), min_size=1)
random_captures = st.lists(st.tuples(histories, st.integers(0, 5)), max_size=8).map(
    lambda drawn: [capture(number, *one) for number, one in enumerate(drawn)]
)


@settings(max_examples=300)
@given(random_captures)
def test_conflicts_are_those_of_comparing_every_pair(captures):
    relations = Relations(captures)
    for one in captures:
        expected = [
            other.capture_id
            for other in captures
            if not _can_follow(one, other) and not _can_follow(other, one)
        ]
        assert list(members(relations.conflicts[one.capture_id])) == expected


@settings(max_examples=300)
@given(random_captures)
def test_no_person_has_two_captures_of_which_neither_can_be_the_later(captures):
    for group in people(*captures)[0]:
        for one in (captures[number] for number in group):
            assert all(
                _can_follow(one, captures[n]) or _can_follow(captures[n], one) for n in group
            )


growth = st.lists(
    st.tuples(st.integers(1, 6), st.integers(0, 4), st.sets(st.sampled_from("ab"), min_size=1)),
    min_size=3,
    max_size=7,
)


@settings(max_examples=500)
@given(growth, st.randoms(use_true_random=False))
def test_leaving_out_outgrown_captures_never_changes_the_grouping(steps, random):
    history, arriving = {}, []
    for number, (month, shown, repos) in enumerate(steps):
        history = history | {month: history.get(month, 0) + 1}
        arriving.append(capture(number, history, shown or None, sorted(repos), not shown))
    arriving.append(capture(9, {random.randint(1, 6): random.randint(1, 9)}))
    arriving.insert(random.randrange(len(arriving)), arriving.pop(random.randrange(len(arriving))))

    outgrown = set()
    for count, newcomer in enumerate(arriving, 1):
        known = sorted(arriving[:count], key=lambda c: -c.commits)
        in_full = group_captures(known, {})
        compared = [one for one in known if one.capture_id not in outgrown]
        if outgrown and (extended := extend_group(compared, {newcomer.capture_id}, 0)):
            assert (len(set(in_full.group_of.values())), in_full.doubts) == (1, [])
            outgrown |= extended.outgrown
        else:
            outgrown = in_full.outgrown


def test_a_weekly_capture_is_compared_only_with_the_last_whole_one():
    weeks = [capture(n, {1: n}, has_all_repos=True) for n in (4, 3, 2, 1)]
    assert group_captures(weeks[1:], {}).outgrown == {1, 2}
    assert extend_group(weeks[:2], {4}, 3) == ({4: 3, 3: 3}, [], {3})


def test_the_later_of_two_opposite_decisions_stands():
    merge, split = Decision("merge", [1], [2]), Decision("split", [1], [2])
    for decisions, is_one in (([merge, split], False), ([split, merge], True)):
        joined = People()
        for decision in standing(decisions):
            joined.decide(decision)
        joined.join([1, 3, 2], "the same url")
        assert (joined.of(1) == joined.of(2)) is is_one
