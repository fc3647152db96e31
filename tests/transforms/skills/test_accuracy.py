import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from profilehouse.transforms.skills.split import split_lists
from profilehouse.transforms.skills.vocabulary import load_vocabulary

BENCHMARK = Path(__file__).resolve().parents[3] / "benchmarks" / "split_accuracy.py"


@pytest.fixture(scope="module")
def benchmark():
    return SimpleNamespace(**runpy.run_path(str(BENCHMARK)))


def test_held_out_skills_reach_the_target_f1(benchmark):
    score = benchmark.measure(benchmark.draw_pages("test", 500), load_vocabulary())
    assert score.absent / score.wanted > 0.8
    assert score.f1 >= 0.97


def test_a_pages_split_does_not_depend_on_the_pages_before_it(benchmark):
    pages = [[glued for glued, _ in page] for page in benchmark.draw_pages("tune", 100)]
    # A comment makes another vocabulary with the same words and empty caches.
    forward = [split_lists(page, load_vocabulary("# one")) for page in pages]
    backward = [split_lists(page, load_vocabulary("# two")) for page in reversed(pages)]
    assert forward == backward[::-1]
