import pytest
from running import save

from profilehouse import ProfilehouseError
from profilehouse.pipeline.request import Request

pytestmark = pytest.mark.slow  # Prefect's import alone takes seconds.


def test_redacted_parameters_are_restored_and_changes_to_them_are_kept(tmp_path):
    from profilehouse.flows.parameters import redacted, restored

    page = str(save(tmp_path, varnhagen="A page.") / "varnhagen.txt")
    real = {
        "sources": [str(tmp_path), "https://pages.example/all.zip?token=hunter2", page],
        "repos": [
            "https://me:hunter2/too@forge.example/acme/pens.git",
            "https://hunter2@forge.example/acme/lamps",
            "https://forge.example/acme/open",
        ],
        "forge": ["github", "gitea=https://hunter2@forge.example"],
        "export": "s3://key:hunter2@acme/export",
        "workers": 2,
    }
    stored = redacted(real)
    assert [word for word in ("hunter2", "varnhagen") if word in repr(stored)] == []
    assert "https://forge.example/acme/open" in stored["repos"]
    assert (redacted(stored), restored(stored, real)) == (stored, real)

    changed = stored | {"repos": [stored["repos"][1], "clone"], "export": "elsewhere"}
    expected = real | {"repos": [real["repos"][1], "clone"], "export": "elsewhere"}
    assert restored(changed, real) == expected


def test_scheduled_run_cannot_be_sent_to_another_cluster(tmp_path):
    from profilehouse.flows.caller import Caller

    caller = Caller(print, Request(tmp_path / "w.duckdb", dask="tcp://127.0.0.1:1"))
    assert caller.request_for({"dask": "tcp://127.0.0.1:1"}).dask == "tcp://127.0.0.1:1"
    with pytest.raises(ProfilehouseError, match="another cluster"):
        caller.request_for({"dask": "tcp://127.0.0.1:2"})
