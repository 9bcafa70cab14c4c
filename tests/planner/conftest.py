import unicodedata

import pytest


@pytest.fixture
def office(workspace):
    workspace.make({"Downloads/old.pdf": "old"}, age_days=100)
    workspace.make({"Downloads/middle.pdf": "middle"}, age_days=20)
    return workspace.make(
        {
            "report.txt": "매출 증가",
            "run.log": "top",
            "home/": "",
            "Archive/": "",
            "Downloads/new.pdf": "new",
            "Downloads/a.tmp": "a",
            "Downloads/b.bak": "b",
            "Downloads/deep/inner.log": "deep",
            "OneDrive/Desktop/refund.txt": "nothing here",
            "OneDrive/Desktop/letter.txt": "we owe a refund",
            "Pictures/cat.png": "cat",
            "Pictures/dog.jpg": "dog",
            "Projects/Apollo/budget_2025.csv": "1,2",
            "계약/계약서_가온.txt": "가온",
            "계약/계약서_누리.txt": "누리",
            unicodedata.normalize("NFD", "계약/회의록.txt"): "회의",
        }
    )


@pytest.fixture
def planned(office):
    """A request's changes, as `kind path` or `kind path to`."""

    def changes(request, *options):
        ran = office.sayso("ask", request, "--dry-run", *options)
        assert ran.data["outcome"] == "planned", ran.findings
        return sorted(" ".join(change.values()) for change in ran.data["changes"])

    return changes


@pytest.fixture
def stops(office):
    """Checks that a request is asked about or refused, and changes nothing."""

    def check(request, *options):
        before = office.tree()
        ran = office.ask(request, *options)
        assert (ran.code, office.tree()) == (2, before)
        assert ran.data["outcome"] in ("question", "refused")

    return check
