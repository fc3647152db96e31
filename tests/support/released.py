"""What releases stored, and the histories that they read. These give the same hashes every time."""

import gzip
import tarfile
from pathlib import Path

from repositories import ANA, BO, Repo, lines

FORMATS = Path(__file__).parents[1] / "promises" / "formats"
ZELDA = "Zélda Xanthörpe <zelda@cedar.example>"
ZELDA_ON_A_FORGE = "Zélda Xanthörpe <77+zxanth@users.noreply.github.com>"
CY = "Cy Moor <41+cymoor@users.noreply.github.com>"
BOT = "renovate[bot] <29+renovate[bot]@users.noreply.github.com>"


def stored_warehouse(version, warehouse):
    warehouse.parent.mkdir(exist_ok=True)
    warehouse.write_bytes(gzip.decompress((FORMATS / f"format-{version}.duckdb.gz").read_bytes()))
    return warehouse


def stored_reading(version, folder):
    """The folder that `git --out` wrote for `wick`, whose clone was beside it."""
    with tarfile.open(FORMATS / f"reading-{version}.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "out"


def write_lantern(folder):
    repo = Repo.create(folder / "lantern", remote="https://forge.example/acme/lantern.git")
    commits = (
        (ANA, "feat: light the lamp", {"src/lamp.py": "import polars\n" + lines(20)}),
        (BO, "feat: add a shade", {"src/shade.py": lines(12, "shade")}),
        (ZELDA, "feat: add a hook", {"src/hook.py": lines(8, "hook")}),
        (ANA, "fix: steady the hook of Zélda Xanthörpe", {"src/hook.py": lines(9, "hook")}),
        (CY, "docs: say how to light it", {"README.md": lines(5, "step")}),
        (BOT, "chore: pin polars", {"requirements.txt": "polars==1.0\n"}),
        (ZELDA_ON_A_FORGE, "fix: bend the hook", {"src/hook.py": lines(10, "hook")}),
        ("Dee <dee@dune.example>", "feat: add a base", {"src/base.py": lines(6, "base")}),
        ("Fen Ash <fen@fir.example>", "fix: level the base", {"src/base.py": lines(7, "base")}),
    )
    for month, (author, message, files) in enumerate(commits, 1):
        repo.commit(message, files, author=author, date=f"2025-{month:02}-10T12:00:00+02:00")
    return repo


def write_wick(folder):
    repo = Repo.create(folder / "wick", remote="git@forge.example:acme/wick.git")
    repo.commit("feat: spin the wick", {"wick.rs": lines(10, "spin")}, date="2025-02-01T09:00:00Z")
    repo.git("switch", "--create", "trim")
    trimmed = {"wick.rs": lines(13, "spin")}
    repo.commit("fix: trim it", trimmed, author=BO, date="2025-03-01T09:00:00Z", coauthors=[CY])
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-commit", "trim")
    repo.commit("Merge branch 'trim'", {}, date="2025-03-02T09:00:00Z")
    moved = {"wick.rs": None, "src/wick.rs": lines(13, "spin")}
    repo.commit("refactor: move it", moved, date="2025-04-01T09:00:00Z")
    return repo
