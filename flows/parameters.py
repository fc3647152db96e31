"""Keeps credentials and single pages' paths out of the parameters that Prefect stores."""

import os
import re
from collections import defaultdict
from typing import Any, TypeVar

from prefect import Flow

from profilehouse.pipeline.request import Request
from profilehouse.secrets import split_address
from profilehouse.sources.files.members import is_container

AnyFlow = TypeVar("AnyFlow", bound=Flow[..., Any])
Parameters = dict[str, Any]

_LONGEST_LIST = 200  # Prefect limits the size of a run's parameters.


def keep_private(flow: AnyFlow) -> AnyFlow:
    """A called flow works with its real arguments, and its run stores them redacted."""
    flow.serialize_parameters = _serialized  # type: ignore[method-assign]
    return flow


def _serialized(parameters: Parameters) -> Parameters:
    from pydantic_core import to_jsonable_python

    serialized: Parameters = to_jsonable_python(redacted(parameters), fallback=str)
    return serialized


def parameters_of(request: Request) -> Parameters:
    same_name = "warehouse git_list captured_at export report workers memory_mb wait_seconds"
    same_name += " dask staging include_forks include_archived digest endpoint model"
    parameters = {name: getattr(request, name) for name in same_name.split()}
    lists = ("sources", "repos", "git_org", "exclude", "forge")
    parameters |= {name: [*getattr(request, name)] for name in lists}
    return parameters | {"words": request.words_file}


def redacted(parameters: Parameters) -> Parameters:
    def shown(name: str, value: object) -> object:
        if isinstance(value, list | tuple | set):
            return [*_originals(name, [*value])]
        return _redacted_text(value) if isinstance(value, str | os.PathLike) else value

    return {name: shown(name, value) for name, value in parameters.items() if value is not None}


def restored(parameters: Parameters, real: Parameters) -> Parameters:
    """Puts back what `redacted(real)` took out, and leaves what somebody has changed since."""

    def original(name: str, value: object) -> object:
        if isinstance(value, list):
            originals = _originals(name, real[name])
            return [item for shown in value for item in originals.get(shown, [shown])]
        is_same = value and real[name] and _redacted_text(real[name]) == str(value)
        return real[name] if is_same else value

    return {name: original(name, value) for name, value in parameters.items()}


def _originals(name: str, items: list[Any]) -> dict[str, list[Any]]:
    """Each text to show, and the items that it stands for."""
    originals, hidden = defaultdict(list), []
    for item in items:
        is_page = name == "sources" and os.path.isfile(item) and not is_container(str(item))
        if is_page or len(items) > _LONGEST_LIST:
            hidden.append(item)
        else:
            originals[_redacted_text(item)].append(item)
    return originals | {f"({len(hidden):,} not shown)": hidden} if hidden else originals


def _redacted_text(value: object) -> str:
    kind, address = re.findall(r"(?s)(\w+=)?(.*)", str(value))[0]  # As in gitea=ADDRESS.
    text = f"{kind}{split_address(address)[0]}"
    return text.encode(errors="backslashreplace").decode()
