import os
import re
import subprocess
import sys
import zlib
from collections import Counter

import pytest

from profilehouse.demo.collection import write_collection, write_week
from profilehouse.demo.profiles import invent_profile
from profilehouse.demo.render import render_blank_line, render_hoisted


def pages_in(folder):
    return [file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.txt"))]


def names_on(pages):
    return [name for page in pages for name in re.findall(r"(?m)^(.+)\n+PROFILE$", page)]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collection") / "new"
    write_collection(folder, 600)
    return pages_in(folder)


def test_collection_is_as_untidy_as_a_real_one(pages):
    assert len(pages) == 600
    assert 5 <= len(pages) - len(set(pages)) <= 15
    assert 3 <= sum("PROFILE" not in page for page in pages) <= 15
    assert 350 < sum(page.startswith("EXCEEDS logo") for page in pages) < 480
    assert 120 < sum("Overview of all" not in page for page in pages) < 230
    assert 40 < sum(count > 1 for count in Counter(names_on(set(pages))).values()) < 90


def test_pages_are_about_as_long_and_as_compressible_as_real_ones(pages):
    data = [page.encode() for page in pages]
    size = sum(map(len, data))
    assert size / len(pages) > 5120
    assert 2.5 < size / sum(len(zlib.compress(page)) for page in data) < 4


def test_everyone_can_have_one_name(tmp_path):
    write_collection(tmp_path, 40, name="Wen Ash")
    assert set(names_on(pages_in(tmp_path))) == {"Wen Ash"}


def test_week_holds_one_capture_of_each_person_and_a_third_are_cut(tmp_path):
    write_week(tmp_path, 150, week=7, seed=2)
    pages, cut = pages_in(tmp_path), 0
    for number, page in enumerate(pages):
        profile = invent_profile(2, number, 150, 7)
        whole = (
            render_hoisted(profile),
            render_blank_line(profile),
            render_blank_line(profile, False),
        )
        assert any(text.startswith(page) for text in whole)
        cut += page not in whole
    assert len(pages) == 150
    assert 35 < cut < 65


def test_another_process_under_an_ascii_locale_writes_the_same_pages(tmp_path, pages):
    script = (
        "import pathlib, sys; from profilehouse.demo.collection import write_collection\n"
        "write_collection(pathlib.Path(sys.argv[1]), 600)"
    )
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, "-c", script, tmp_path], env=env, check=True)
    assert pages_in(tmp_path) == pages
