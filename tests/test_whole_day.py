"""The demo's tour, in plain language from start to end."""

import pytest

from sayso import Session
from sayso.demo.tour import TOUR


@pytest.mark.parametrize("language", ["ko", "en"])
def test_a_whole_days_work_and_its_undoing(demo, language):
    session, before = Session(demo.root), demo.tree()
    requests = iter(getattr(request, language) for request in TOUR)

    def next_step():
        plan = session.ask(next(requests), yes=True)
        assert plan.outcome == "ran", plan.findings
        return plan

    next_step()
    assert not [path for path in (demo.root / "Downloads").iterdir() if path.is_file()]

    found = next_step().outcomes[-1].output
    assert "공급계약서" in found and "유지보수계약서" in found and "임대차" not in found

    copies = [
        change["path"]
        for change in next_step().report().data["changes"]
        if change["kind"] == "write"
    ]
    assert len(copies) == 2
    for path in copies:
        text = demo.sayso("cat", path).output
        assert "새롬전자" in text and "한빛전자" not in text

    checked = next_step()
    assert checked.exit_code == 1 and checked.findings[0].location.startswith("3월!")

    assert "cell_changed" in {finding.rule_id for finding in next_step().findings}

    next_step()
    assert (demo.root / "Office/Bills/가온물산_2025-03-07.docx").exists()

    masked = next_step().report().data["changes"][-1]["path"]
    assert "010-2345-6789" not in demo.sayso("cat", masked).output

    next_step()
    assert "461,000" in next_step().outcomes[-1].output

    next_step()
    again = next_step()
    assert [step.name for step in again.steps] == ["combine", "total"]
    assert "461,000" in again.outcomes[-1].output

    next_step()
    assert demo.tree() == before
