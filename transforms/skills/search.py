"""The full search for the cuts in a run of letters that holds an unknown word."""

import re
from math import inf

from profilehouse.transforms.skills import costs
from profilehouse.transforms.skills.lexicon import Lexicon

LONGEST_RUN = 80
LONGEST_WORD = 22
MOST_CUTS_IN_A_WORD = 14
RECUTS, RECUT_MARGIN = 5, 24.0

# Before a capital, dot or digit, after a sign, digit or acronym, and before the `x` of `xDS`.
SHAPE_CUT = re.compile(r"(?=[A-Z.\d])|(?<=[^a-zA-Z])|(?<=[A-Z]{2})|(?<=[A-Z]{2}s)|(?=[a-z][A-Z])")


def word_span(run: str) -> tuple[int, int]:
    """Where a run starts and ends without its spaces."""
    return int(run[0] == " "), len(run) - (run[-1] == " ")


def cheapest_pieces(run: str, lexicon: Lexicon) -> list[str]:
    paths: list[tuple[int, float, list[str]]] = [(0, 0.0, [])]
    for end in (*_possible_cuts(run, lexicon), len(run)):
        least, best = inf, [run[:end]]
        for start, before, pieces in paths[-MOST_CUTS_IN_A_WORD:]:
            if before + costs.REPEAT < least:
                piece = run[start:end]
                total = before + _cost_after(pieces, piece, lexicon.piece_cost(piece))
                if total < least:
                    least, best = total, [*pieces, piece]
        paths.append((end, least, best))
    return paths[-1][2]


def best_recuts(run: str, lexicon: Lexicon) -> list[list[str]]:
    """The few best ways to read a run as one piece or two."""
    readings = [[run], *([run[:cut], run[cut:]] for cut in _possible_cuts(run, lexicon))]
    costed = sorted((sum(map(lexicon.piece_cost, pieces)), pieces) for pieces in readings)
    return [pieces for cost, pieces in costed[:RECUTS] if cost < costed[0][0] + RECUT_MARGIN]


def _possible_cuts(run: str, lexicon: Lexicon) -> list[int]:
    """Where the letters change shape, or a known word starts or ends."""
    if len(run) > LONGEST_RUN:
        return []
    first, last = word_span(run)
    cuts = {first, last, *(found.start() for found in SHAPE_CUT.finditer(run))}
    known = lexicon.words.known
    for start in range(first, last):
        if start in cuts and not run[start : start + 2].isupper():
            shortest = 2 if run[start - 1] == "-" else 3
            ends = range(start + shortest, min(last, start + LONGEST_WORD))
            cuts.update([end for end in ends if known(run[start:end]) < inf][-3:])
    for end in range(last, first, -1):
        if end in cuts and run[end - 1].islower():
            starts = range(max(first + 1, end - LONGEST_WORD), end - 1)
            cuts.update([start for start in starts if known(run[start:end]) < inf][:2])
    return sorted(cut for cut in cuts if first < cut < last)


def _cost_after(pieces: list[str], piece: str, cost: float) -> float:
    """Lists are sorted, so an item tends to start like the one before it, or a little later."""
    if not pieces or (previous := pieces[-1])[0] == " ":
        return cost
    if piece == previous + " ":
        return costs.REPEAT
    if piece <= previous:
        return cost + costs.STEP_BACK
    if piece[0].islower() and not previous[0].islower():
        return cost + costs.TURN_TO_LOWER_CASE
    return cost + costs.ALPHABET_STEP * min(26, ord(piece[0]) - ord(previous[0]))
