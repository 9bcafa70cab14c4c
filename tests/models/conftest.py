import pytest

from tests.models.standin import StandIn


@pytest.fixture
def standin():
    with StandIn() as server:
        yield server


@pytest.fixture
def configure(monkeypatch):
    def set_all(settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)

    return set_all


@pytest.fixture
def clova(standin, configure):
    """CLOVA's native route answers every request, and must have had no reason to reject one."""
    configure(standin.clova_settings() | {"SAYSO_PLANNER": "clova"})
    yield standin
    assert standin.rejections == []


@pytest.fixture(params=["clova", "openai"])
def model(request, standin, configure):
    """The same, once for each wire format."""
    configure(standin.clova_settings() | standin.openai_settings())
    configure({"SAYSO_PLANNER": request.param})
    yield standin
    assert standin.rejections == []


@pytest.fixture
def pauses(monkeypatch):
    """The waits between retries, recorded and not waited."""
    waited = []
    monkeypatch.setattr("sayso.planning.remote.client.pause", waited.append)
    return waited
