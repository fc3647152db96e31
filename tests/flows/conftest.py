import pytest
from services import team_server


@pytest.fixture(scope="session")
def team(tmp_path_factory):
    """One configured server for all these tests, since each takes long to start."""
    with team_server(tmp_path_factory.mktemp("team")) as api:
        yield api
