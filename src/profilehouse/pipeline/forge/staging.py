"""Writes one repository's facts, and what is derived from them, as validated Parquet files."""

from pathlib import Path

import polars as pl

from profilehouse.schemas.forge.facts import FORGE_REPOSITORY
from profilehouse.transforms.forge.derivation import Facts, derived
from profilehouse.transforms.forge.redaction import forgotten_accounts, redacted
from profilehouse.transforms.people.erasure import Erasures, Trace
from profilehouse.transforms.people.evidence import Evidence


def without_forgotten(facts: Facts, kept: Facts, erasures: Erasures) -> tuple[Facts, list[Trace]]:
    """Also gives the accounts that it took out, to know them by next time."""
    judged = kept["forge_accounts"]["account_key"].to_list() if kept else []
    theirs = forgotten_accounts(facts, erasures, judged)
    nothing = Evidence(0, 0, None, None, None, [], False, [], False, [])
    traces = [
        Trace(name, True, [account, f"@{login}", *addresses], None, nothing)
        for name, account, login, addresses in theirs[
            "name", "account", "login", "address_keys"
        ].rows()
    ]
    return redacted(facts, theirs, erasures), traces


def write_staged(facts: Facts, words: str, folder: Path) -> Path:
    repo_key = facts[FORGE_REPOSITORY.name]["repo_key"][0]
    for name, frame in {**facts, **derived(facts, words)}.items():
        with (folder / f"{name}.parquet").open("wb") as file:
            frame.with_columns(repo_key=pl.lit(repo_key)).write_parquet(file)
    return folder
