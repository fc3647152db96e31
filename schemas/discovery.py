"""Finds the tables that a package declares, so that a new subject needs only its own file."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from profilehouse.schemas.columns import DerivedTable, Table


@cache
def modules_of(package: str) -> list[ModuleType]:
    found = pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]


@cache
def star_tables() -> dict[str, Table]:
    tables = _tables_of("profilehouse.schemas.star")
    return {one.name: one for one in tables if one.name.startswith(("dim_", "fact_", "bridge_"))}


@cache
def derived_tables() -> dict[str, DerivedTable]:
    tables = _tables_of("profilehouse.schemas.git")
    return {table.name: table for table in tables if isinstance(table, DerivedTable)}


def _tables_of(package: str) -> list[Table]:
    values = (value for module in modules_of(package) for value in vars(module).values())
    return sorted({v for v in values if isinstance(v, Table)}, key=lambda table: table.name)
