import pytest

from sayso.session import Session
from tests.conversation.office import FILES, Talk


@pytest.fixture
def office(workspace):
    return workspace.make(FILES)


@pytest.fixture
def talk(office):
    return Talk(Session(office.root, door="terminal"))
