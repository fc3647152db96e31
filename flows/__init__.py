"""The Prefect flow `refresh_warehouse`, and the servers and the schedule that run it.

Prefect's import takes longer than a small run, so it waits until the flow is asked for.
"""

from typing import TYPE_CHECKING, Any

from profilehouse.flows.settings import turn_off_usage_reports

if TYPE_CHECKING:
    from profilehouse.flows.flow import refresh_warehouse

__all__ = ["refresh_warehouse"]

turn_off_usage_reports()


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from profilehouse.flows import flow

    return flow.refresh_warehouse
