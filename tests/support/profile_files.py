"""What a reading shows of each person, in the form of the version 1 files of earlier releases."""

import json
import shutil
from pathlib import Path

import polars as pl

from profilehouse.sources.git.reading_files import read_reading
from profilehouse.transforms.git.derivation import Derivation

FORMAT = {"format": "profilehouse-git-profile", "version": 1}
_PLACEHOLDER_NOTE = {
    "code": "placeholder_address",
    "message": "The address is a shared placeholder, so it joins nobody in other repositories.",
}
_COMMIT_FIELDS = (
    *("key", "role", "month", "kind", "lines_added", "lines_deleted", "is_ai_assisted"),
    *("languages", "skills", "subject"),
)
_IS_AUTHOR = pl.col("role") == "author"


def profiles_in(out):
    folders = sorted(Path(out).glob("[!.]*/reading"))
    return [profile for folder in folders for profile in _profiles_of(read_reading(folder))]


def turn_into_profile_files(out):
    """Leaves the folder as the first release would have written it."""
    for folder in sorted(Path(out).glob("[!.]*/reading")):
        for profile in _profiles_of(read_reading(folder)):
            file = folder.with_name(f"{profile['address_keys'][0][:16]}.json")
            file.write_text(json.dumps(FORMAT | profile))
        shutil.rmtree(folder)


def _profiles_of(reading):
    tables = Derivation(reading)
    credits = _credits(tables).join(_commits(tables), on="sha")
    entries = (
        # An author who also names themselves in a trailer is credited once.
        credits.sort("role")
        .unique(["person", "sha"], keep="first")
        .sort("month", "key")
        .group_by("person")
        .agg(pl.struct(_COMMIT_FIELDS).alias("commits"), "faults")
    )
    people = _usual_identities(credits, tables).join(entries, on="person").sort("person")
    heading = _heading(reading)
    return [heading | _profile(person) for person in people.iter_rows(named=True)]


def _heading(reading):
    facts = reading["repository"].select(
        "repo", "repo_key", "is_shallow", pl.col("since", "until").cast(pl.String)
    )
    read_at = reading["repository"]["read_at"][0].isoformat(timespec="microseconds")
    commits = (~reading["commits"]["is_merge"]).sum()
    return facts.row(0, named=True) | {"read_at": f"{read_at}+00:00", "repo_commits": commits}


def _credits(tables):
    """The authors and the human co-authors. In this format, a person is a proper address."""
    is_tool = pl.col("identity_key").is_in(tables["tool_identities"]["identity_key"].implode())
    people = tables["identities"].select("identity_key", person=pl.col("address_keys").list.first())
    return (
        tables["commit_roles"]
        .filter(_IS_AUTHOR | ((pl.col("role") == "coauthor") & ~is_tool))
        .join(people, on="identity_key")
    )


def _commits(tables):
    skills = tables["commit_skills"].group_by("sha").agg(skills=pl.col("skill").sort())
    return (
        tables["commits"]
        .join(tables["commit_sizes"], on="sha")  # It has no merges.
        .join(tables["commit_kinds"], on="sha")
        .join(tables["commit_ai"], on="sha", how="left")
        .join(skills, on="sha", how="left")
        .with_columns(
            key="commit_key",
            month=pl.col("day").dt.to_string("%Y-%m"),
            is_ai_assisted=pl.col("ai_tool").is_not_null(),
            skills=pl.col("skills").fill_null([]),
        )
        .select("sha", "position", "faults", *(name for name in _COMMIT_FIELDS if name != "role"))
    )


def _usual_identities(credits, tables):
    """Each person under the name that they used most. The latest spelling wins a tie."""
    spelling = ("person", "name")
    return (
        credits.select("person", "identity_key", "role", "position")
        .join(tables["identities"].drop("name"), on="identity_key")
        .join(tables["identity_traits"], on="identity_key")
        .sort(
            pl.col("proper_name").is_not_null(),
            _IS_AUTHOR.sum().over(spelling),
            (pl.len() * ~_IS_AUTHOR.any()).over(spelling),
            _IS_AUTHOR,
            "position",
            "identity_key",
        )
        .unique("person", keep="last")
        .join(tables["identity_organizations"], on="identity_key", how="left")
    )


def _profile(person):
    codes = sorted({fault for faults in person["faults"] for fault in faults})
    notes = [{"code": code, "message": "A fault."} for code in codes]
    return {
        **{field: person[field] for field in ("name", "address_keys", "organization", "is_bot")},
        "commits": person["commits"],
        "notes": [*notes, _PLACEHOLDER_NOTE] if person["is_placeholder"] else notes,
    }
