"""A warehouse in which every table has something to say."""

from pathlib import Path

import profilehouse
from profilehouse.demo.collection import write_collection

GIT_PROFILE = Path(__file__).parents[1] / "promises" / "formats" / "git-profile-1.json"


def write_full_warehouse(folder):
    write_collection(folder / "pages", 60, 3)
    files = sorted((folder / "pages").iterdir())
    profilehouse.run(files[:30], folder / "full.duckdb")
    return profilehouse.run([*files[30:], GIT_PROFILE], folder / "full.duckdb").warehouse
