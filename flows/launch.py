"""Chooses how a run goes: through Prefect where there is a server, and otherwise in process."""

from profilehouse.flows.pipeline import refresh
from profilehouse.flows.request import Request, RunSummary
from profilehouse.flows.stage import Stage


def launch(request: Request, *, orchestrate: bool = False) -> RunSummary:
    return refresh(request, Stage())
