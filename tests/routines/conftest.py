import datetime
import time

import pytest

from sayso.session import Session
from tests.conversation.office import FILES, Talk


class Clerk(Talk):
    def do(self, *lines):
        """Says the lines, and agrees to the plan that they end in."""
        plan = self.say(*lines)
        done = self.session.accept(plan)
        assert done.outcome == "ran", (plan.question, plan.findings)
        return done


@pytest.fixture
def office(workspace):
    return workspace.make(FILES)


@pytest.fixture
def clerk(office):
    return Clerk(Session(office.root, door="terminal"))


@pytest.fixture
def today(monkeypatch):
    """Sets the clock, as in `today("2026-12-31 09:00")`."""
    real_date, real_datetime, real_time = datetime.date, datetime.datetime, time.time
    shift = [0.0]

    # `date.today` asks `time.time` too.
    monkeypatch.setattr(time, "time", lambda: real_time() + shift[0])

    def set_to(moment):
        shift[0] = real_datetime.fromisoformat(moment).timestamp() - real_time()
        assert real_date.today().isoformat() == moment[:10]

    return set_to
